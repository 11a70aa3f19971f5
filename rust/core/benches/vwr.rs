//! Times a half-full level of 100 x 100 x 100 blocks, and prints one line: RESULT {json}.

use std::hint::black_box;
use std::time::Instant;

use voxel_core::Block;
use voxel_core::vwr::World;

/// The median of nine runs, in milliseconds.
fn median_ms(mut work: impl FnMut()) -> f64 {
    let mut times = [(); 9].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[4]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::default();
    for (x, z) in (0..100).flat_map(|x| (0..100).map(move |z| (x, z))) {
        let top = (50.0 + 8.0 * (x as f64 / 9.0).sin() * (z as f64 / 13.0).cos()) as usize;
        for y in 0..top {
            let is_ore = (x * 7 + y * 13 + z * 29) % 97 == 0;
            world.set_block(
                x,
                y,
                z,
                Block::new(if is_ore { 4 } else { (top - y).div_ceil(2).min(3) as u16 }, 0),
            )?;
        }
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("level.vwr");
    let save_ms = median_ms(|| world.save_to_file(&path).unwrap());
    let encode_ms = median_ms(|| drop(black_box(world.to_bytes())));
    let load_ms = median_ms(|| drop(black_box(World::load_from_file(&path).unwrap())));

    // A million cells, so that milliseconds for all are nanoseconds for each.
    let mut state = 1u64;
    let mut below_100 = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % 100) as u8
    };
    let cells: Vec<[u8; 4]> = (0..1_000_000).map(|_| [(); 4].map(|()| below_100())).collect();
    let get_ns = median_ms(|| {
        for &[x, y, z, _] in &cells {
            black_box(world.get_block(x.into(), y.into(), z.into()).unwrap());
        }
    });
    let set_ns = median_ms(|| {
        let mut world = world.clone();
        for &[x, y, z, kind] in &cells {
            world
                .set_block(x.into(), y.into(), z.into(), Block::new(u16::from(kind % 5), 0))
                .unwrap();
        }
        black_box(world);
    });
    let result = serde_json::json!({"get_ns": get_ns, "set_ns": set_ns, "save_ms": save_ms, "encode_ms": encode_ms, "load_ms": load_ms});
    println!("RESULT {result}");
    Ok(())
}
