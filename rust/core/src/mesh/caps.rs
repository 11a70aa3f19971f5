//! The tops that a slice lays bare: those that the block above had hidden, so that no mesh has them.

use crate::base::coords::Face;
use crate::blocks::block::Block;
use crate::blocks::block_type::Transparency;
use crate::blocks::chunk::Chunk;
use crate::blocks::form::{Form, Joins};
use crate::blocks::registry::{Registry, flag};

/// A cell that needs no cap. Any other has the number of its top's appearance.
pub(crate) const NO_CAP: u16 = u16::MAX;
/// It is added to that number for a translucent block.
const TRANSLUCENT: u16 = 1 << 15;
/// Takes the place of the id of a block that hides every top.
const HIDES_ALL: u16 = u16::MAX;

/// The caps of the cells below the height `y`, by z and x. `under` and `over` are the chunks that
/// hold those cells and the ones above them.
pub(crate) fn caps(under: &Chunk, over: &Chunk, y: i32, registry: &Registry) -> [u16; 256] {
    if [under, over].iter().any(|chunk| chunk.uniform() == Some(Block::AIR)) {
        return [NO_CAP; 256];
    }
    let tops = under.mapped_layer(y - 1, |block| {
        let own = registry.type_of(block);
        let reaches_top = match own.form {
            Form::Cube => registry.has(block, flag::DRAWN),
            Form::Slab | Form::Stairs | Form::Boxes(_) => {
                // A cap is a whole square, which would be far too large for a post.
                let panels = registry.body(block).look.hull(Joins::default()).on_side(Face::PosY);
                panels
                    .iter()
                    .map(|panel| (panel.rect[1] - panel.rect[0]).element_product())
                    .sum::<f32>()
                    >= 0.5
            }
            Form::Cross | Form::Model(_) => false,
        };
        let kind = if own.transparency == Transparency::Translucent { TRANSLUCENT } else { 0 };
        [
            registry.type_id(block),
            if reaches_top { registry.appearance(block, Face::PosY) | kind } else { NO_CAP },
        ]
    });
    let covers = over.mapped_layer(y, |block| match registry.has(block, flag::OPAQUE) {
        true => HIDES_ALL,
        false => registry.type_id(block),
    });
    std::array::from_fn(|index| {
        let ([id, cap], cover) = (tops[index], covers[index]);
        if cover == HIDES_ALL || cover == id { cap } else { NO_CAP }
    })
}
