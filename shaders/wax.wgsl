// The flat lamp's entry points.

import package::wax::vessel::{vessel_part, liquid, glass, shell};
import package::wax::field::{grid_corner, refine, wax_cells, wax_cull, wax_tile, wax_pixel};
