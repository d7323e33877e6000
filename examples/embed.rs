//! Draws goo into a texture of your own: `cargo run --release --example embed`.

use goolamp::{Renderer, Scene, World, wgpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Your program has these already.
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("goo"),
        size: wgpu::Extent3d { width: 512, height: 512, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let view = texture.create_view(&Default::default());

    let mut world = World::new(&Scene::preset("goo")?, [512, 512])?;
    let mut renderer = Renderer::new(&device, &queue, texture.format());
    for frame in 0..60 {
        world.advance_to(f64::from(frame) / 60.0);
        renderer.render(&world.frame(), &view);
        // Sample `view` in your own passes here.
    }
    device.poll(wgpu::PollType::wait_indefinitely())?;
    println!("drew one second of goo on {}", adapter.get_info().name);
    Ok(())
}
