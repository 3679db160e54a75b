//! The options of the agents other than MCTS.

use super::{Kind, Refusal, Setting};
use crate::agent::{Agent, Random};
use crate::board::Rules;

#[derive(Clone, Debug)]
pub(super) struct RandomKind;

impl Kind for RandomKind {
    fn name(&self) -> &str {
        "random"
    }

    fn about(&self) -> &str {
        "any legal move, each with the same chance"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        Vec::new()
    }

    fn build(&self, _: &Rules) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(Random::default()))
    }
}
