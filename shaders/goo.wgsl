// The goo's entry points. The reference comes first, and then the two passes of the tiled shader.

import package::goo::plain::{plain_cells, plain};
import package::goo::cull::cull;
import package::goo::tiled::{tiled_cells, unrolled_tile, unrolled, general_tile, general};
