//! Walls along the border between the near chunks and the horizon, whose heights differ there.

use glam::{IVec2, IVec3, Vec3Swizzles, ivec3};

use super::faces::{Panels, WALLS};
use super::floor::Floor;
use crate::base::coords::{Area, Cell, ColumnPos, EDGE, Face};
use crate::blocks::block::Block;
use crate::blocks::registry::{Registry, flag};
use crate::mesh::{Surface, Tinter};
use crate::source::Tile;
use crate::terrain::Terrain;

/// The height and the block of the ground or water along one side of a column.
type Tops = [(i32, Block); EDGE as usize];

/// What is known of one near column on the border.
#[derive(Default)]
pub(crate) struct Rim {
    tops: [Option<Box<Tops>>; 4],
    walls: Option<Surface>,
}

impl Rim {
    /// Follows a change in what is drawn beside the column.
    pub fn outdate_walls(&mut self) {
        self.walls = None;
    }
}

pub(crate) struct Seam<'a> {
    whole: Surface,
    /// The walls of the column in hand.
    panels: Panels<'a>,
    terrain: &'a Terrain,
}

impl<'a> Seam<'a> {
    pub fn new(terrain: &'a Terrain, origin: IVec2) -> Self {
        let (registry, origin): (&Registry, _) = (&terrain.registry, ivec3(origin.x, 0, origin.y));
        Self {
            whole: Surface::default(),
            panels: Panels {
                surface: Surface::default(),
                registry,
                origin,
                within: terrain.bounds(),
            },
            terrain,
        }
    }

    /// Closes each side of a near column where `beside` gives the tile that is drawn there.
    pub fn close<'f>(
        &mut self,
        column: ColumnPos,
        rim: &mut Rim,
        beside: impl Fn(ColumnPos) -> Option<(Tile, &'f Floor)>,
    ) {
        let walls = rim.walls.take().unwrap_or_else(|| self.walls_of(column, rim, beside));
        let first = self.whole.vertices.len() as u32;
        self.whole.indices.extend(walls.indices.iter().map(|index| first + index));
        self.whole.push_extras(&walls.extras);
        self.whole.vertices.extend(&rim.walls.insert(walls).vertices);
    }

    pub fn finish(mut self) -> Surface {
        self.whole.complete_extras();
        self.whole
    }

    fn walls_of<'f>(
        &mut self,
        column: ColumnPos,
        rim: &mut Rim,
        beside: impl Fn(ColumnPos) -> Option<(Tile, &'f Floor)>,
    ) -> Surface {
        for (face, tops) in WALLS.into_iter().zip(&mut rim.tops) {
            let Some((tile, floor)) = beside(ColumnPos(column.0 + face.normal().xz())) else {
                continue;
            };
            let (cells, terrain) = (side_cells(column, face), self.terrain);
            let tops = tops.get_or_insert_with(|| Box::new(highest(terrain, column, cells)));
            let beyond = cells.map(|at| at + face.normal().xz());
            let far = beyond.map(|at| floor.span(at));
            self.add_runs(
                cells,
                face,
                std::array::from_fn(|index| (far[index][0], tops[index])),
                1.0,
            );

            // The tile has the wall above its own hidden patch, and all of it along its edge.
            if tile.overlaps(cells[0], cells[0] + 1) {
                let hidden = cells.map(|at| floor.span(at)[1]);
                let bottom = self.panels.within.min.y;
                let walls = std::array::from_fn(|index| {
                    let block = floor.block(floor.patch_at(beyond[index]));
                    (bottom, (far[index][1].min(hidden[index]), block))
                });
                // It fades to black, since all but its top shows only in caves.
                self.add_runs(beyond, face.opposite(), walls, 0.0);
            }
        }
        let mut tinter = Tinter::new(self.terrain.source.generator(), self.panels.registry, 1);
        tinter.tint(&mut self.panels.surface, self.panels.origin);
        std::mem::take(&mut self.panels.surface)
    }

    /// Each wall has its foot, its top and its block.
    fn add_runs(
        &mut self,
        cells: [IVec2; 16],
        face: Face,
        walls: [(i32, (i32, Block)); 16],
        foot_light: f32,
    ) {
        let mut first = 0;
        for run in walls.chunk_by(|a, b| a == b) {
            let ((foot, (top, block)), [start, end]) =
                (run[0], [cells[first], cells[first + run.len() - 1] + 1]);
            self.panels.add(
                Area::new(ivec3(start.x, foot, start.y), ivec3(end.x, top, end.y)),
                face,
                block,
                foot_light,
            );
            first += run.len();
        }
    }
}

/// The x and z of a column's outermost cells toward `face`.
fn side_cells(column: ColumnPos, face: Face) -> [IVec2; 16] {
    let first = column.0 * EDGE + face.normal().xz().max(IVec2::ZERO) * (EDGE - 1);
    std::array::from_fn(|index| first + IVec3::AXES[2 - face.axis()].xz() * index as i32)
}

/// The top of the ground or water at some of a column's x and z.
fn highest(terrain: &Terrain, column: ColumnPos, cells: [IVec2; 16]) -> Tops {
    let chunks = terrain.store.column(column).map_or(&[][..], |column| &column[..]);
    let filled = chunks.iter().rposition(|chunk| chunk.uniform() != Some(Block::AIR));
    let bottom = terrain.bounds().layers().start * EDGE;
    let floor = terrain.store.floor(column).unwrap_or(0) as i32 * EDGE;
    cells.map(|at| {
        let block_at = |y: i32| chunks[(y / EDGE) as usize].get(Cell::new(at.x, y, at.y).index());
        let downward = (floor..filled.map_or(0, |level| level as i32 + 1) * EDGE).rev();
        let mut blocks = downward.map(|y| (bottom + y + 1, block_at(y)));
        let ground = blocks.find(|&(_, block)| {
            block != Block::AIR
                && [flag::OPAQUE, flag::LIQUID]
                    .iter()
                    .any(|&flag| terrain.registry.has(block, flag))
        });
        ground.unwrap_or((i32::MIN, Block::AIR))
    })
}
