//! Our own files of games as [`Samples`].

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Samples;
use super::samples::{Played, Policy};
use crate::arena::record::{GameRecord, Points, Reader};
use crate::board::{Move, PerPlayer, Player, Rules};
use crate::game::Game;
use crate::train::{TrainError, games};

/// Why files gave no [`Samples`].
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// A record file cannot be read.
    #[error(transparent)]
    Record(#[from] crate::arena::Error),
    /// A training run's file cannot be read.
    #[error(transparent)]
    Training(#[from] TrainError),
    /// A game of this file does not replay.
    #[error("{} holds an illegal move", .0.display())]
    Illegal(PathBuf),
    /// Games of two kinds do not fit one array.
    #[error("the games are of {0} and of {1}; name the board to read")]
    Mixed(Rules, Rules),
    /// No game was read.
    #[error("the files hold no such game")]
    Empty,
    /// The stop flag was raised.
    #[error("stopped")]
    Stopped,
}

impl Samples {
    /// Reads record files, and the `.games` files of training runs. If `only` is given, games on
    /// other boards or with other numbers of players are passed over.
    ///
    /// A record's policy is its search's visits, or else the move that was played. Openings and
    /// forfeited games give no samples.
    pub fn read(
        paths: &[PathBuf],
        only: Option<Rules>,
        stop: &AtomicBool,
    ) -> Result<Self, ExportError> {
        let mut samples = only.map(Self::new);
        let mut add = |played: Played| {
            let rules = played.game.rules();
            let samples = samples.get_or_insert_with(|| Self::new(rules));
            match samples.encoding.fits(rules) {
                true => samples.add(&played),
                false if only.is_some() => {}
                false => return Err(ExportError::Mixed(samples.encoding.rules, rules)),
            }
            if stop.load(Ordering::Relaxed) { Err(ExportError::Stopped) } else { Ok(()) }
        };
        for path in paths {
            if path.extension().is_some_and(|extension| extension == "games") {
                read_training(path, &mut add)?;
            } else {
                read_records(path, &mut add)?;
            }
        }
        samples.filter(|samples| !samples.results.is_empty()).ok_or(ExportError::Empty)
    }
}

fn read_records(
    path: &Path,
    mut add: impl FnMut(Played) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let reader = Reader::open(path)?;
    let rules = reader.header().settings.rules;
    for record in reader {
        let record = record?;
        if record.forfeit.is_none() {
            add(recorded(&record, rules).ok_or_else(|| ExportError::Illegal(path.into()))?)?;
        }
    }
    Ok(())
}

fn recorded(record: &GameRecord, rules: Rules) -> Option<Played> {
    let policy = |(ply, &mv): (usize, &Move)| {
        let visits = record.visits.get(ply).map_or(&[][..], Vec::as_slice);
        let total: f32 = visits.iter().map(|&(_, visits)| visits as f32).sum();
        // A proof ends a search before its visits have found the winning move.
        let is_proven = matches!(record.values.get(ply), Some(Some(0.0 | 1.0)));
        if ply < record.opening {
            Policy::new()
        } else if total == 0.0 || is_proven {
            vec![(mv, 1.0)]
        } else {
            visits.iter().map(|&(mv, visits)| (mv, visits as f32 / total)).collect()
        }
    };
    let share = |player| f32::from(record.result.parts(player)) / f32::from(Points::PARTS);
    let policies = record.moves.iter().enumerate().map(policy).collect();
    checked(Played {
        game: record.replay(rules).ok()?,
        policies,
        points: PerPlayer::from_fn(share),
    })
}

fn read_training(
    path: &Path,
    mut add: impl FnMut(Played) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    for stored in games::Batch::read(path)?.games {
        let replay = || {
            let mut game = Game::new(stored.rules);
            stored.moves.iter().try_for_each(|&code| game.play(Move::from_code(code)?).ok())?;
            let policies = stored.trees.iter().map(|tree| {
                let listed = tree.first().map_or(&[][..], |root| &root.policy);
                listed.iter().map(|&(code, chance)| Some((Move::from_code(code)?, chance.get())))
            });
            let policies = policies.map(Iterator::collect).collect::<Option<_>>()?;
            let winner = stored.winner.and_then(|index| Player::ALL.get(usize::from(index)));
            checked(Played::won_by(winner.copied(), game, policies))
        };
        add(replay().ok_or_else(|| ExportError::Illegal(path.into()))?)?;
    }
    Ok(())
}

/// `played`, if its policies name only legal moves.
fn checked(played: Played) -> Option<Played> {
    let mut replay = played.game.clone();
    let is_sound = played.game.boards().zip(&played.policies).all(|(board, policy)| {
        replay.restart(board);
        let legal = replay.legal_moves();
        policy.iter().all(|&(mv, _)| legal.contains(mv))
    });
    is_sound.then_some(played)
}
