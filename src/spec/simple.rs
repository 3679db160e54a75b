//! The options of the agents other than MCTS.

use bytesize::{GB, KB};

use super::timing::{MAX_TIME, MIN_TIME, require_limit};
use super::{Kind, Refusal, Setting};
use crate::agent::{
    Agent, AlphaBeta, AlphaBetaConfig, Dijkstra, DijkstraConfig, Greedy, HillClimb, Limits,
    Lookahead, LookaheadConfig, OpponentModel, Random,
};
use crate::board::Rules;

/// A kind of agent that has no options.
#[derive(Clone, Debug)]
pub(super) struct Plain {
    name: &'static str,
    about: &'static str,
    build: fn() -> Box<dyn Agent>,
}

pub(super) const RANDOM: Plain = Plain {
    name: "random",
    about: "any legal move, each with the same chance",
    build: || Box::new(Random::default()),
};

pub(super) const GREEDY: Plain = Plain {
    name: "greedy",
    about: "the move with the best path difference",
    build: || Box::new(Greedy::default()),
};

pub(super) const HILL_CLIMB: Plain = Plain {
    name: "hill-climb",
    about: "the first move found that improves the path score",
    build: || Box::new(HillClimb::default()),
};

impl Kind for Plain {
    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        Vec::new()
    }

    fn build(&self, _: &Rules, _: Limits) -> Result<Box<dyn Agent>, Refusal> {
        Ok((self.build)())
    }
}

impl Kind for LookaheadConfig {
    fn name(&self) -> &str {
        "lookahead"
    }

    fn about(&self) -> &str {
        "follows each move with greedy play by everyone, and takes the one that ends best"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        vec![Setting::number("depth", &mut self.depth, 1..=100, "plies in each line").budget()]
    }

    fn build(&self, _: &Rules, _: Limits) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(Lookahead::new(*self)))
    }
}

pub(super) fn search_limits(limits: &mut Limits) -> Vec<Setting<'_>> {
    vec![
        Setting::optional(
            "nodes",
            &mut limits.sims,
            1..=1_000_000_000_000,
            "positions scored for each move",
        )
        .limit(),
        Setting::optional("time", &mut limits.time, MIN_TIME..=MAX_TIME, "time for each move")
            .limit(),
    ]
}

impl Kind for DijkstraConfig {
    fn name(&self) -> &str {
        "dijkstra"
    }

    fn about(&self) -> &str {
        "best-first search for the quickest win against a model of the other players"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let models = [("greedy", OpponentModel::Greedy), ("runner", OpponentModel::Runner)];
        let mut settings = search_limits(&mut self.limits);
        settings.extend([
            Setting::choice(
                "opponent",
                &mut self.opponent,
                &models,
                "how the others are expected to move",
            ),
            Setting::number(
                "queue",
                &mut self.queue,
                2..=100_000_000,
                "the most states that the queue holds",
            )
            .budget(),
            Setting::number(
                "prerun",
                &mut self.prerun,
                0..=100,
                "moves of a greedy line that seed the queue",
            ),
            Setting::number(
                "weight",
                &mut self.weight,
                0.0..=10.0,
                "weight of the path score in the cost of a state",
            ),
        ]);
        settings
    }

    fn build(&self, _: &Rules, limits: Limits) -> Result<Box<dyn Agent>, Refusal> {
        // It needs no limit, since a search ends when its memory is full.
        Ok(Box::new(Dijkstra::new(Self { limits, ..*self })))
    }

    fn memory(&self) -> u64 {
        DijkstraConfig::memory(self)
    }

    fn limits(&self) -> Limits {
        self.limits
    }
}

impl Kind for AlphaBetaConfig {
    fn name(&self) -> &str {
        "alphabeta"
    }

    fn about(&self) -> &str {
        "iterative deepening with a transposition table, on the path score; two players only"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let mut settings = search_limits(&mut self.limits);
        settings.extend([
            Setting::optional("depth", &mut self.depth, 1..=Self::MAX_DEPTH, "plies to search")
                .limit(),
            Setting::memory(
                "memory",
                &mut self.memory,
                64 * KB..=1000 * GB,
                "size of the transposition table",
            ),
            Setting::switch("reduce", &mut self.reduce, "late-move reductions for walls"),
        ]);
        settings
    }

    fn check(&self, limits: Limits) -> Result<(), Refusal> {
        require_limit(Limits { depth: self.depth, ..limits }, "nodes, depth, time or clock")
    }

    fn build(&self, rules: &Rules, limits: Limits) -> Result<Box<dyn Agent>, Refusal> {
        if rules.player_count() != 2 {
            return Err("it plays only games of two players".into());
        }
        Ok(Box::new(AlphaBeta::new(Self { limits, ..*self })))
    }

    fn memory(&self) -> u64 {
        self.memory
    }

    fn limits(&self) -> Limits {
        self.limits
    }
}
