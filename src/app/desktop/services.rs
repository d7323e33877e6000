//! A desktop as a driver's platform: devices, threads and the disk.

use super::{graphics::Graphics, jobs::Jobs, store_thread::StoreThread};
use crate::{
    Result,
    app::{output::Output, platform::Platform},
    gpu::Gpu,
    player::Work,
    store::Request,
};
use std::sync::Arc;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// What all the surfaces of one program share.
pub struct Services<Extra = ()> {
    pub graphics: Graphics,
    pub jobs: Jobs,
    pub store: StoreThread,
    /// What only one kind of host needs.
    pub extra: Extra,
}

impl<W, Extra> Platform<W> for Services<Extra>
where
    W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
{
    fn open_output(&mut self, window: &Arc<W>) -> Result<Option<Output>> {
        self.graphics.open(window).map(Some)
    }

    fn abandon_output(&mut self, output: Output) {
        self.graphics.abandon(output);
    }

    fn start_work(&mut self, work: Work) {
        self.jobs.load(work);
    }

    fn compile_pipelines(&mut self, gpu: &Gpu) -> bool {
        self.jobs.compile(gpu)
    }

    fn ask_store(&mut self, request: Request) {
        self.store.send(request);
    }
}
