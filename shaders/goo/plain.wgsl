// The reference: every pixel blends every slot, in order.

import package::common::field::{Body, NOTHING};
import package::common::globals::{Fragment, world_from_uv};
import package::common::relief_io::{Cell, cell_of};
import package::goo::shape_field::{add_shape, add_sloped_shape};
import package::goo::slots::{add_slot, goo, shade_goo};

fn whole_field(point: vec2f) -> Body {
    var body = NOTHING;
    for (var index = 0u; index < goo.count; index++) {
        body = add_slot(body, index, point);
    }
    return body;
}

// A cell of the relief grid.
@fragment
fn plain_cells(at: Fragment) -> Cell {
    let point = world_from_uv(at.uv);
    return cell_of(add_sloped_shape(whole_field(point), point));
}

// A pixel of the picture.
@fragment
fn plain(at: Fragment) -> @location(0) vec4f {
    let point = world_from_uv(at.uv);
    return shade_goo(add_shape(whole_field(point), point), at);
}
