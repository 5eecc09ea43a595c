export { planFolds, scoreEnsembles, scoreFold } from "./jobs.ts";
