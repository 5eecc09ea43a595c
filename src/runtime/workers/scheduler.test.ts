import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.ts";

const onLaneZero = { lanes: () => [0], rank: 1 };

test("a lane takes one job at a time, by rank and then by arrival", async () => {
  const scheduler = new Scheduler();
  const order: string[] = [];
  const jobs = Object.entries({ first: 2, background: 2, early: 1, late: 1 }).map(async ([name, rank]) => {
    const lane = await scheduler.acquire({ ...onLaneZero, rank });
    order.push(name);
    scheduler.release(lane);
  });
  await Promise.all(jobs);
  expect(order).toEqual(["first", "early", "late", "background"]);
});

test("a job that is cancelled while it waits never takes a lane", async () => {
  const scheduler = new Scheduler();
  await scheduler.acquire(onLaneZero);
  const controller = new AbortController();
  const cancelled = scheduler.acquire({ ...onLaneZero, signal: controller.signal });
  const next = scheduler.acquire(onLaneZero);
  controller.abort(new Error("stale"));
  scheduler.release(0);
  await expect(cancelled).rejects.toThrow("stale");
  expect(await next).toBe(0);
});

test("a waiting job moves to a lane that has become able to take it", async () => {
  const scheduler = new Scheduler();
  const lanes = [0];
  await scheduler.acquire(onLaneZero);
  const waiting = scheduler.acquire({ lanes: () => lanes, rank: 1 });
  lanes.push(1);
  scheduler.dispatch();
  expect(await waiting).toBe(1);
});
