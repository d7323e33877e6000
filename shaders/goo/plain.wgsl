// The reference: every pixel blends every slot, in order.

fn whole_field(point: vec2f) -> Body {
    var body = NOTHING;
    for (var index = 0u; index < goo.count; index++) {
        body = add_slot(body, index, point);
    }
    return body;
}

@fragment
fn plain_cells(at: Screen) -> Cell {
    return cell_of(whole_field(world_from_uv(at.uv)));
}

@fragment
fn plain(at: Screen) -> @location(0) vec4f {
    return shade_from_map(whole_field(world_from_uv(at.uv)), at);
}
