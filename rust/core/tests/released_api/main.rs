//! Uses every public item of release 0.1.0 from outside the crate.
//!
//! If this stops compiling or fails, a user's program would too: mend the library, not the test.
//! New items and higher limits leave it passing. Add them here when they are released.

#![allow(clippy::type_complexity, reason = "signatures are written out in full")]

/// Each type has the traits, and may also be sent to and shared between threads.
macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)*) => {
        const _: () = {
            const fn check<T: Send + Sync + Unpin + 'static + $($bounds)*>() {}
            $(check::<$type>();)+
        };
    };
}

/// Each function, constant or variant has exactly this type, which includes a method's receiver.
macro_rules! items {
    ($owner:ty { $($name:ident: $type:ty;)+ }) => {
        $(const _: $type = <$owner>::$name;)+
    };
}

/// Each field is public and has exactly this type. A reference would be coerced, unlike a pointer.
macro_rules! fields {
    ($owner:ty { $($name:tt: $type:ty),+ $(,)? }) => {
        const _: fn(&mut $owner) = |value| {
            $(let _: *mut $type = &raw mut value.$name;)+
        };
    };
}

/// A variant can be built from exactly these fields.
macro_rules! variant {
    ($owner:ident::$variant:ident { $($name:ident: $type:ty),+ }) => {
        const _: fn($($type),+) -> $owner = |$($name),+| $owner::$variant { $($name),+ };
    };
}

mod blocks;
mod errors;
mod limits;
mod saves;
mod sources;
mod stages;
mod values;
mod volumes;
mod vwr;
mod worlds;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use voxel_core::{Block, BlockType, Content, Heightmap, Registry, Source, World};

const STONE: Block = Block::new(1, 0);
const PLANKS: Block = Block::new(2, 0);

trait Serde: Serialize + DeserializeOwned {}
impl<T: Serialize + DeserializeOwned> Serde for T {}

/// A world with no workers, so that `update` does all the work.
fn world_on(source: impl Source + 'static) -> World {
    let blocks = Registry::new(["stone", "planks"].map(BlockType::new)).unwrap();
    World::new(Content::new(blocks, Arc::new(source)), 0).unwrap()
}

/// Stone from y = 0 up to 10.
fn flat_world() -> World {
    world_on(Heightmap::flat(10, "stone"))
}

/// Users may have stored values in either kind of format: JSON goes by names, and bincode by order.
#[track_caller]
fn assert_reads<T: Serde + PartialEq + std::fmt::Debug>(value: T, json: &str, bytes: &[u8]) {
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    let decoded = bincode::serde::decode_from_slice(bytes, bincode::config::standard());
    assert_eq!(decoded.unwrap(), (value, bytes.len()));
}
