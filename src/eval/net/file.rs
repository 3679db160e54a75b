//! Nets as safetensors files.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sha2::{Digest, Sha256};

use super::weights::Weights;
use crate::board::Rules;

const FORMAT: &str = "quoridor-net";
const VERSION: &str = "1";
/// Far above any net's size.
const LARGEST_FILE: u64 = 64 << 20;

/// Why a net cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum NetError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is not safetensors, or is cut short.
    #[error("it is damaged, or not a safetensors file ({0})")]
    Unreadable(safetensors::SafeTensorError),
    /// The file holds something else.
    #[error("it is a safetensors file, but not a Quoridor net")]
    NotANet,
    /// The file is from a later release.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(String),
    /// The net is for another game.
    #[error("it was made for {made_for}, and the game is {game}")]
    Board {
        /// The game that the net knows.
        made_for: String,
        /// The game to be played.
        game: Rules,
    },
    /// A tensor has the wrong type or shape.
    #[error("its tensor `{0}` should be F32 of shape {1:?}")]
    Shape(&'static str, &'static [usize]),
    /// A weight is infinite or not a number.
    #[error("its tensor `{0}` holds a weight that is not finite")]
    NonFinite(&'static str),
    /// The weights have changed since they were written.
    #[error("it is damaged: its weights do not match their checksum")]
    Checksum,
}

impl Weights {
    pub fn checksum(&self) -> String {
        hex::encode(Sha256::digest(bytemuck::bytes_of(self)))
    }

    pub fn serialize(&self) -> Vec<u8> {
        let mut rest = bytemuck::bytes_of(self);
        let tensors = Self::TENSORS.map(|(name, shape)| {
            let data;
            (data, rest) = rest.split_at(shape.iter().product::<usize>() * size_of::<f32>());
            (
                name,
                TensorView::new(Dtype::F32, shape.to_vec(), data).expect("the data has this shape"),
            )
        });
        let metadata = [
            ("format", FORMAT.to_owned()),
            ("version", VERSION.to_owned()),
            ("board", Rules::STANDARD.to_string()),
            ("sha256", self.checksum()),
        ];
        let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
        safetensors::serialize(tensors, Some(metadata)).expect("the tensors are well formed")
    }

    pub fn deserialize(bytes: &[u8]) -> Result<Box<Self>, NetError> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(NetError::Unreadable)?;
        let field = |key: &str| {
            header.metadata().as_ref().and_then(|fields| fields.get(key)).ok_or(NetError::NotANet)
        };
        if field("format")? != FORMAT {
            return Err(NetError::NotANet);
        }
        if field("version")? != VERSION {
            return Err(NetError::Version(field("version")?.escape_debug().to_string()));
        }
        if *field("board")? != Rules::STANDARD.to_string() {
            let made_for = field("board")?.escape_debug().to_string();
            return Err(NetError::Board { made_for, game: Rules::STANDARD });
        }

        let tensors = SafeTensors::deserialize(bytes).map_err(NetError::Unreadable)?;
        let mut weights = Self::zeros();
        let mut rest = weights.flat_mut();
        for (name, shape) in Self::TENSORS {
            let tensor = tensors
                .tensor(name)
                .ok()
                .filter(|tensor| tensor.dtype() == Dtype::F32 && tensor.shape() == shape);
            let data = tensor.ok_or(NetError::Shape(name, shape))?.data();
            let values;
            (values, rest) = rest.split_at_mut(shape.iter().product());
            bytemuck::cast_slice_mut(values).copy_from_slice(data);
            if !values.iter().all(|value| value.is_finite()) {
                return Err(NetError::NonFinite(name));
            }
        }
        if *field("sha256")? == weights.checksum() { Ok(weights) } else { Err(NetError::Checksum) }
    }

    pub fn read(path: &Path) -> Result<Box<Self>, NetError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        Self::deserialize(&bytes)
    }
}
