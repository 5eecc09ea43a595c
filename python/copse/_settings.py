"""Written from the library's settings by scripts/python-settings.test.ts. Do not edit."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypedDict


@dataclass(eq=False, repr=False)
class ClassifierSettings:
    learner: Literal["metatree", "cart", "id3", "c45", "tao", "tao-oblique", "gosdt", "c50", "guide", "guide-oblique", "oc1", "co2", "oct", "oct-oblique"] | None = None
    _: KW_ONLY
    max_depth: int | Literal["none", "auto", "default"] | None = "default"
    """Splits on the longest path."""
    weight: str | None = None
    """How much each row matters, in fitting and in every score."""
    count: str | None = None
    """How many equal rows each row stands for."""
    where: str | None = None
    """The rows to use, such as 'year >= 2009'."""
    derive: Mapping[Any, Any] | None = None
    """A new column, such as 'per_area=price / area'."""
    monotone: Mapping[Any, Any] | None = None
    """The only way that the prediction may move as the column rises."""
    test_latest: str | None = None
    """Hold out the latest rows by this column."""
    test_groups: str | None = None
    """Hold out whole groups of this column."""
    max_leaves: int | None = None
    """The most leaves in any tree."""
    min_leaf: int | None = None
    """The fewest training rows in any leaf."""
    goal: Literal["accuracy", "ranking"] | None = "accuracy"
    """Be right most often, or order rows by risk."""
    costs: Mapping[Any, Any] | Literal["balanced"] | None = None
    """What getting a row of that class wrong costs, beside 1."""
    min_recall: float | None = None
    """Flag the riskiest rows until this share of the positive class is caught."""
    flag_share: float | None = None
    """Catch the most while flagging no more than this share of the rows."""
    positive: bool | float | str | None = None
    """The class that recall and precision are about (default: the rarest)."""
    include: Sequence[str] | None = None
    """Use columns that are left out by default, such as identifiers."""
    exclude: Sequence[str] | None = None
    """Leave columns out."""
    copies: Literal["together", "apart"] | None = None
    """Keep copied rows on one side of every split (default), or split them like other rows."""
    seed: int | None = None
    """For every random choice."""
    prune: bool | None = None
    """Prune, for cart, guide, guide-oblique, oc1."""
    alpha: float | None = None
    """Complexity penalty, for cart."""
    multiway: bool | None = None
    """A branch for each level, for id3."""
    confidence: float | None = None
    """Pruning confidence, for c45, c50."""
    min_branch: int | None = None
    """Smallest branch, for c45, c50."""
    unpruned: bool | None = None
    """Leave unpruned, for c45."""
    raising: bool | None = None
    """Subtree raising, for c45."""
    penalty: float | None = None
    """Penalty per term, for tao, tao-oblique, oct, oct-oblique."""
    passes: int | None = None
    """Most passes, for tao, tao-oblique."""
    leaves: Literal["constant", "linear"] | None = None
    """Leaves, for tao, tao-oblique."""
    start: Literal["metatree", "cart", "id3", "c45", "gosdt", "c50", "guide", "guide-oblique", "oc1", "co2", "oct", "oct-oblique"] | None = None
    """Start from, for tao, tao-oblique."""
    restarts: int | None = None
    """Random starts, for tao-oblique, oc1."""
    lambda_: float | None = None
    """Penalty per leaf, for gosdt."""
    budget: float | None = None
    """Work budget, for gosdt."""
    global_pruning: bool | None = None
    """Global pruning, for c50."""
    jumps: int | None = None
    """Random jumps, for oc1."""
    norm: float | None = None
    """Largest squared norm, for co2."""
    epochs: int | None = None
    """Epochs, for co2."""
    effort: float | None = None
    """Work budget, for oct, oct-oblique."""
    read: Mapping[str, Any] | None = None
    """Corrections to how the columns are read, such as {"missing_words": False}."""


@dataclass(eq=False, repr=False)
class RegressorSettings:
    learner: Literal["metatree", "cart", "tao", "tao-oblique", "guide"] | None = None
    _: KW_ONLY
    max_depth: int | Literal["none", "auto", "default"] | None = "default"
    """Splits on the longest path."""
    weight: str | None = None
    """How much each row matters, in fitting and in every score."""
    count: str | None = None
    """How many equal rows each row stands for."""
    where: str | None = None
    """The rows to use, such as 'year >= 2009'."""
    derive: Mapping[Any, Any] | None = None
    """A new column, such as 'per_area=price / area'."""
    log_target: bool | None = None
    """Fit the logarithm, and predict in the target's own units."""
    monotone: Mapping[Any, Any] | None = None
    """The only way that the prediction may move as the column rises."""
    test_latest: str | None = None
    """Hold out the latest rows by this column."""
    test_groups: str | None = None
    """Hold out whole groups of this column."""
    max_leaves: int | None = None
    """The most leaves in any tree."""
    min_leaf: int | None = None
    """The fewest training rows in any leaf."""
    include: Sequence[str] | None = None
    """Use columns that are left out by default, such as identifiers."""
    exclude: Sequence[str] | None = None
    """Leave columns out."""
    copies: Literal["together", "apart"] | None = None
    """Keep copied rows on one side of every split (default), or split them like other rows."""
    seed: int | None = None
    """For every random choice."""
    prune: bool | None = None
    """Prune, for cart, guide, guide-oblique, oc1."""
    alpha: float | None = None
    """Complexity penalty, for cart."""
    penalty: float | None = None
    """Penalty per term, for tao, tao-oblique, oct, oct-oblique."""
    passes: int | None = None
    """Most passes, for tao, tao-oblique."""
    leaves: Literal["constant", "linear"] | None = None
    """Leaves, for tao, tao-oblique."""
    start: Literal["metatree", "cart", "id3", "c45", "gosdt", "c50", "guide", "guide-oblique", "oc1", "co2", "oct", "oct-oblique"] | None = None
    """Start from, for tao, tao-oblique."""
    restarts: int | None = None
    """Random starts, for tao-oblique, oc1."""
    read: Mapping[str, Any] | None = None
    """Corrections to how the columns are read, such as {"missing_words": False}."""


class CompareSettings(TypedDict, total=False):
    learners: Sequence[str] | Literal["all"] | None
    max_depth: int | Literal["none", "auto", "default"] | None
    """Splits on the longest path."""
    task: Literal["classification", "regression"] | None
    """In place of a guess."""
    weight: str | None
    """How much each row matters, in fitting and in every score."""
    count: str | None
    """How many equal rows each row stands for."""
    where: str | None
    """The rows to use, such as 'year >= 2009'."""
    derive: Mapping[Any, Any] | None
    """A new column, such as 'per_area=price / area'."""
    log_target: bool | None
    """Fit the logarithm, and predict in the target's own units."""
    monotone: Mapping[Any, Any] | None
    """The only way that the prediction may move as the column rises."""
    test_latest: str | None
    """Hold out the latest rows by this column."""
    test_groups: str | None
    """Hold out whole groups of this column."""
    max_leaves: int | None
    """The most leaves in any tree."""
    min_leaf: int | None
    """The fewest training rows in any leaf."""
    goal: Literal["accuracy", "ranking"] | None
    """Be right most often, or order rows by risk."""
    costs: Mapping[Any, Any] | Literal["balanced"] | None
    """What getting a row of that class wrong costs, beside 1."""
    min_recall: float | None
    """Flag the riskiest rows until this share of the positive class is caught."""
    flag_share: float | None
    """Catch the most while flagging no more than this share of the rows."""
    positive: bool | float | str | None
    """The class that recall and precision are about (default: the rarest)."""
    include: Sequence[str] | None
    """Use columns that are left out by default, such as identifiers."""
    exclude: Sequence[str] | None
    """Leave columns out."""
    copies: Literal["together", "apart"] | None
    """Keep copied rows on one side of every split (default), or split them like other rows."""
    test_share: float | None
    """Rows to hold out; 0 trains on all."""
    seed: int | None
    """For every random choice."""
    reference: bool | None
    """True or false."""
    prune: bool | None
    """Prune, for cart, guide, guide-oblique, oc1."""
    alpha: float | None
    """Complexity penalty, for cart."""
    multiway: bool | None
    """A branch for each level, for id3."""
    confidence: float | None
    """Pruning confidence, for c45, c50."""
    min_branch: int | None
    """Smallest branch, for c45, c50."""
    unpruned: bool | None
    """Leave unpruned, for c45."""
    raising: bool | None
    """Subtree raising, for c45."""
    penalty: float | None
    """Penalty per term, for tao, tao-oblique, oct, oct-oblique."""
    passes: int | None
    """Most passes, for tao, tao-oblique."""
    leaves: Literal["constant", "linear"] | None
    """Leaves, for tao, tao-oblique."""
    start: Literal["metatree", "cart", "id3", "c45", "gosdt", "c50", "guide", "guide-oblique", "oc1", "co2", "oct", "oct-oblique"] | None
    """Start from, for tao, tao-oblique."""
    restarts: int | None
    """Random starts, for tao-oblique, oc1."""
    lambda_: float | None
    """Penalty per leaf, for gosdt."""
    budget: float | None
    """Work budget, for gosdt."""
    global_pruning: bool | None
    """Global pruning, for c50."""
    jumps: int | None
    """Random jumps, for oc1."""
    norm: float | None
    """Largest squared norm, for co2."""
    epochs: int | None
    """Epochs, for co2."""
    effort: float | None
    """Work budget, for oct, oct-oblique."""
