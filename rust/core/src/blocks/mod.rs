//! Blocks: their values, their types and shapes, and the chunks that store them.

pub(crate) mod appearance;
pub(crate) mod behaviour;
pub(crate) mod block;
pub(crate) mod block_type;
pub(crate) mod chunk;
pub(crate) mod foreign;
pub(crate) mod form;
pub(crate) mod material;
pub(crate) mod orientation;
pub(crate) mod properties;
pub(crate) mod registry;
pub(crate) mod sieve;
