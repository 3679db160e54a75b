//! Nets as safetensors files.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sha2::{Digest, Sha256};

use super::layer::{WEIGHT_ONE, quantise};
use super::weights::{Heads, INPUT_ONE, WIDEST, WIDTH_STEP, Weights, is_width, to_byte};
use super::{UnknownVariants, Variants, version_1};
use crate::board::Rules;

const FORMAT: &str = "quoridor-net";
const VERSION: &str = "2";
/// The tensors, besides the first layer, that play rounds to 16 bits.
const ROUNDED: [&str; 3] = ["value1.weight", "policy.weight", "moves"];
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
    #[error("it has format version {0}, and this release reads versions up to {VERSION}")]
    Version(String),
    /// The file does not say which games the net plays.
    #[error("its `board` is wrong: {0}")]
    Variants(#[from] UnknownVariants),
    /// The net is for another game.
    #[error("it was made for {made_for}, and the game is {game}")]
    Board {
        /// The games that the net knows.
        made_for: Variants,
        /// The game to be played.
        game: Rules,
    },
    /// A tensor has the wrong type or shape.
    #[error("its tensor `{0}` should be F32 of shape {1:?}")]
    Shape(&'static str, Vec<usize>),
    /// The first layer is missing, or has a width that cannot be played.
    #[error("it needs a tensor `input` whose width is a multiple of {WIDTH_STEP}, up to {WIDEST}")]
    Width,
    /// A weight is infinite or not a number.
    #[error("its tensor `{0}` holds a weight that is not finite")]
    NonFinite(&'static str),
    /// The weights have changed since they were written.
    #[error(
        "its weights do not match their checksum, so it is damaged or was edited; \
         if you edited it, delete `sha256` from its metadata"
    )]
    Checksum,
}

/// How a net's large tensors are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// As they are trained.
    Floats,
    /// As they are played, in a third of the room.
    Integers,
}

/// The tensors of a file, and a checksum of those that have been read.
pub(super) struct Tensors<'a> {
    file: SafeTensors<'a>,
    checksum: Sha256,
}

impl Tensors<'_> {
    pub fn floats(&mut self, name: &'static str, shape: &[usize]) -> Result<Vec<f32>, NetError> {
        let wrong = || NetError::Shape(name, shape.to_vec());
        let tensor = self.file.tensor(name).ok().filter(|tensor| tensor.shape() == shape);
        let tensor = tensor.ok_or_else(wrong)?;
        self.checksum.update(tensor.data());
        let values: Vec<f32> = match tensor.dtype() {
            Dtype::F32 => bytemuck::pod_collect_to_vec(tensor.data()),
            Dtype::I8 if name == "input" => {
                tensor.data().iter().map(|&byte| f32::from(byte as i8) / INPUT_ONE).collect()
            }
            Dtype::I16 if ROUNDED.contains(&name) => {
                let weight = |&bytes| f32::from(i16::from_le_bytes(bytes)) / WEIGHT_ONE;
                tensor.data().as_chunks().0.iter().map(weight).collect()
            }
            _ => return Err(wrong()),
        };
        let is_finite = values.iter().fold(true, |all, value| all & value.is_finite());
        if is_finite { Ok(values) } else { Err(NetError::NonFinite(name)) }
    }

    fn weights(&mut self, variants: Variants) -> Result<Weights, NetError> {
        let width = self.file.tensor("input").ok().and_then(|input| input.shape().last().copied());
        let width = width.filter(|&width| is_width(width)).ok_or(NetError::Width)?;
        let mut weights = Weights::zeros(width, variants);
        weights.set_input_rows(&self.floats("input", &[weights.input_count(), width])?);
        let layout = Heads::layout(width, variants.player_count());
        for ((name, dimensions), tensor) in layout.into_iter().zip(weights.heads.tensors_mut()) {
            tensor.copy_from_slice(&self.floats(name, &dimensions)?);
        }
        Ok(weights)
    }
}

impl Weights {
    /// The net's file. Equal weights give equal bytes.
    pub fn serialize(&self, precision: Precision) -> Vec<u8> {
        let (dtype, input) = match precision {
            Precision::Floats => (Dtype::F32, self.input_rows(f32::to_le_bytes).into_flattened()),
            Precision::Integers => (Dtype::I8, self.input_rows(|weight| to_byte(weight) as u8)),
        };
        let mut stored = vec![("input", dtype, vec![self.input_count(), self.width], input)];
        let layout = Heads::layout(self.width, self.variants.player_count());
        for ((name, dimensions), tensor) in layout.into_iter().zip(self.heads.tensors()) {
            stored.push(if precision == Precision::Integers && ROUNDED.contains(&name) {
                let round = |&weight| quantise(weight, WEIGHT_ONE).to_le_bytes();
                (name, Dtype::I16, dimensions, tensor.iter().flat_map(round).collect())
            } else {
                (name, Dtype::F32, dimensions, bytemuck::cast_slice(tensor).to_vec())
            });
        }
        let tensors = Vec::from_iter(stored.iter().map(|(name, dtype, dimensions, data)| {
            let view = TensorView::new(*dtype, dimensions.clone(), data);
            (*name, view.expect("the data has this shape"))
        }));
        let checksum =
            tensors.iter().fold(Sha256::new(), |sum, (_, tensor)| sum.chain_update(tensor.data()));
        let metadata = [
            ("format", FORMAT.to_owned()),
            ("version", VERSION.to_owned()),
            ("board", self.variants.to_string()),
            ("sha256", hex::encode(checksum.finalize())),
        ];
        let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
        let mut bytes =
            safetensors::serialize(tensors, Some(metadata)).expect("the tensors are well formed");
        sort_header(&mut bytes);
        bytes
    }

    /// The net in a file of any format version, and the checksum of its tensors.
    pub fn deserialize(bytes: &[u8]) -> Result<(Self, String), NetError> {
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(NetError::Unreadable)?;
        let field = |key: &str| {
            header.metadata().as_ref().and_then(|fields| fields.get(key)).ok_or(NetError::NotANet)
        };
        if field("format")? != FORMAT {
            return Err(NetError::NotANet);
        }
        let file = SafeTensors::deserialize(bytes).map_err(NetError::Unreadable)?;
        let mut tensors = Tensors { file, checksum: Sha256::new() };
        let weights = match field("version")?.as_str() {
            "1" => version_1::read(&mut tensors)?,
            VERSION => tensors.weights(field("board")?.parse()?)?,
            later => return Err(NetError::Version(later.escape_debug().to_string())),
        };
        let checksum = hex::encode(tensors.checksum.finalize());
        match field("sha256") {
            Ok(stated) if *stated != checksum => Err(NetError::Checksum),
            _ => Ok((weights, checksum)),
        }
    }

    /// [`deserialize`](Self::deserialize), for the file at `path`.
    pub fn read(path: &Path) -> Result<(Self, String), NetError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        Self::deserialize(&bytes)
    }
}

/// Sorts the keys of a safetensors header, as the library writes metadata in a random order.
fn sort_header(file: &mut [u8]) {
    let (len, rest) = file.split_first_chunk_mut().expect("a file starts with its header's length");
    let header = &mut rest[..u64::from_le_bytes(*len) as usize];
    let mut json: serde_json::Value = serde_json::from_slice(header).expect("the header is JSON");
    json.sort_all_objects();
    serde_json::to_writer(header, &json).expect("the same keys take the same room");
}
