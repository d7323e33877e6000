//! The drawings in a lamp's wax. They take turns there, and one that is too fine has its turn in front.

use super::{ShapeLayer, ShapeSettings};
use crate::sim::{
    Context,
    casting::{Castable, Casting, Order, Refusal, fit},
    paint::{Colors, Paint},
    stage::Area,
};

const TOO_FINE: Refusal = "this drawing is too fine for the lamp's wax, so it stays in front; try a bolder one, or the tank";

impl Castable for ShapeLayer {
    fn wants_casting(&self) -> bool {
        self.settings.cast
    }

    fn orders(&mut self, room: Area, context: &Context<'_>) -> Result<Vec<Order>, Refusal> {
        let place = self.place(context.motion);
        let drawing = self.drawings[place].clone();
        if drawing.field.is_none() {
            return Ok(Vec::new());
        }
        let Area { centre, size } =
            fit(drawing.extent, room, self.settings.size / ShapeSettings::USUAL_SIZE);
        let color = Colors::new(context.palette, 0.0)
            .linear(self.settings.color.map_or(Paint::Palette(place), Paint::Own));
        let order = Order::new(("shape", 0), drawing, centre, size.max_element(), color);
        if order.is_too_fine() { Err(TOO_FINE) } else { Ok(vec![order]) }
    }

    fn casting(&mut self) -> &mut Casting {
        &mut self.casting
    }
}
