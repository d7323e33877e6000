//! The library inside another program, with that program's device and textures.

use goolamp::{Offscreen, Renderer, Scene, World, wgpu};

/// A texture on a device of its own, as an embedder has.
pub struct Target {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub view: wgpu::TextureView,
}

/// A new texture to draw on.
pub fn view_of(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

impl Target {
    /// Its width must be a multiple of 64, so that rows need no padding.
    pub fn new(size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let instance = wgpu::Instance::default();
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self { view: view_of(&device, size, format), device, queue }
    }

    pub fn pixels(&self) -> Vec<u8> {
        let texture = self.view.texture();
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * texture.width() * texture.height()).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let bytes_per_row = Some(4 * texture.width());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}

#[test]
fn a_scene_from_bytes_is_drawn_in_a_viewport_over_what_is_there() {
    let dot = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="9"/></svg>"#;
    let text = "look = {material = 'flat', background = 'transparent'}\nshape = {files = ['dot.svg'], color = '#f80'}";
    let dot =
        World::new(&Scene::parse_with_files(text, &[("dot.svg", dot)]).unwrap(), [32, 32]).unwrap();
    let name = Scene::presets().find(|name| *name == "classic").unwrap();
    let wall = World::new(&Scene::preset(name).unwrap(), [128, 64]).unwrap();
    assert_eq!(dot.next_frame_time(), None);

    for format in [wgpu::TextureFormat::Rgba8UnormSrgb, wgpu::TextureFormat::Rgba8Unorm] {
        let target = Target::new([128, 64], format);
        let [mut back, mut front, mut cut] =
            [(); 3].map(|()| Renderer::new(&target.device, &target.queue, format));
        let mut encoder = target.device.create_command_encoder(&Default::default());
        back.record(&wall.frame(), &mut encoder, &target.view);
        front.record_over(&dot.frame(), &mut encoder, &target.view, [64, 16, 32, 32]);
        cut.record_over(&dot.frame(), &mut encoder, &target.view, [110, 46, 32, 32]);
        cut.record_over(&dot.frame(), &mut encoder, &target.view, [500, 0, 32, 32]);
        assert!(
            target.pixels().iter().all(|byte| *byte == 0),
            "nothing is drawn until it is submitted"
        );
        target.queue.submit([encoder.finish()]);

        let picture = image::RgbaImage::from_raw(128, 64, target.pixels()).unwrap();
        let [orange, lavender] = [[255, 136, 0, 255], [0xde, 0xd7, 0xff, 255]];
        for (place, color) in
            [((80, 32), orange), ((126, 62), orange), ((66, 18), lavender), ((20, 32), lavender)]
        {
            assert!(
                picture[place].0.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1),
                "{format:?} at {place:?}"
            );
        }
    }
}

#[test]
fn a_press_at_a_pixel_makes_goo_under_it() {
    let size = [128, 64];
    let mut world = World::new(&Scene::preset("classic").unwrap(), size).unwrap();
    let position = goolamp::world_from_pixel([100.5, 10.5], size);
    world.apply(goolamp::Command::Press {
        id: 0,
        position,
        button: goolamp::Button::Left,
        shift: false,
    });
    world.advance_to(0.15);
    assert_eq!(world.next_frame_time(), Some(0.15));
    let pixels = Offscreen::new(size).unwrap().render(&world.frame()).unwrap();
    assert_eq!(pixels[4 * (10 * 128 + 100)..][..3], [0x76, 0x4c, 0xbe]);
}

#[test]
fn a_world_opens_and_changes_in_slices_to_the_same_state_as_by_waiting() {
    let scene = Scene::preset("lamp3d").unwrap();
    let mut waited = World::new(&scene, [64, 64]).unwrap();
    let mut opening = World::start_opening(&scene, [64, 64]);
    let (slices, world) = (1..).find_map(|slice| Some((slice, opening.step()?))).unwrap();
    let mut world = world.unwrap();
    assert!(slices > 50 && world.state() == waited.state() && opening.step().is_none());

    assert!(world.start_change(["lamp3d.fil=1"]).is_err());
    let mut change = world.start_change(["lamp3d.bottle=column"]).unwrap();
    assert!(change.step(&mut world).is_none() && world.state() == waited.state());
    let mut basics = world.basics();
    basics.lamp_wax = [1, 2, 3];
    world.set_basics(&basics).unwrap();
    std::iter::repeat_with(|| change.step(&mut world)).flatten().next().unwrap().unwrap();
    waited.set(["lamp3d.bottle=column"]).unwrap();
    assert!(world.state() == waited.state() && world.basics() == basics);
}

#[test]
fn the_usual_settings_have_types_and_the_ranges_of_their_keys() {
    for name in Scene::presets() {
        let mut scene = Scene::preset(name).unwrap();
        scene.set_basics(&scene.basics()).unwrap();
        assert_eq!(scene, Scene::preset(name).unwrap());
    }
    let mut by_key = Scene::preset("goo").unwrap();
    let mut world = World::new(&by_key, [64, 64]).unwrap();
    let mut basics = world.basics();
    basics.material = goolamp::Material::Clay;
    basics.background = None;
    basics.goo_blend = 0.5;
    world.set_basics(&basics).unwrap();
    by_key.set(["look.material=clay", "look.background=transparent", "goo.blend=0.5"]).unwrap();
    assert_eq!(world.basics(), by_key.basics());

    let spoilers: [fn(&mut goolamp::Basics); 3] =
        [|bad| bad.speed = f64::NAN, |bad| bad.palette.clear(), |bad| bad.goo_blend = 9.0];
    for spoil in spoilers {
        let mut bad = basics.clone();
        spoil(&mut bad);
        assert!(world.set_basics(&bad).is_err() && world.basics() == basics);
    }
}
