//! A limit keeps its type, and may only rise.

use voxel_core::limits;

macro_rules! at_least {
    ($($name:ident: $type:ty = $released:expr;)+) => {
        $(const _: () = {
            let limit: $type = limits::$name;
            assert!(limit >= $released, concat!(stringify!($name), " was lowered"));
        };)+
    };
}

at_least! {
    MAX_COORDINATE: i32 = 4_194_304;
    MAX_HEIGHT: i32 = 4_096;
    MAX_DISTANCE: i32 = 2_048;
    MAX_HORIZON: i32 = 4_096;
    MAX_RAY_LENGTH: f64 = 16_384.0;
    MAX_FILL_CHUNKS: u64 = 65_536;
    MAX_BLOCK_TYPES: usize = 4_095;
    MAX_NAME_LENGTH: usize = 256;
    MAX_DATA_BYTES: usize = 1 << 20;
    MAX_REGION_DATA_BYTES: usize = 128 << 20;
    MAX_SAVE_VALUE_BYTES: usize = 64 << 20;
    MAX_SUMMARY_BYTES: usize = 256 << 10;
    MAX_BACKUPS: usize = 100;
    MAX_PENDING_CHANGES: usize = 4_096;
    MAX_MODEL_TRIANGLES: usize = 1_024;
    MAX_VOLUME_SIDE: i32 = 4_096;
    MAX_COPY_CELLS: u64 = 16_777_216;
    MAX_BOX_SIDE: f64 = 32.0;
    MAX_BOX_MOTION: f64 = 1_024.0;
    MAX_PATH_CELLS: usize = 1_048_576;
}
