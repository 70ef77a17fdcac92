//! The game's own drawing, with no window, stepped by hand and read back a frame at a time.

use std::{sync::mpsc, time::Duration};

use bevy::{
    app::{AppLabel, SubApps, TerminalCtrlCHandlerPlugin},
    camera::{ManualTextureViewHandle, RenderTarget},
    log::LogPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{
            Buffer, BufferDescriptor, BufferUsages, Extent3d, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, TextureDescriptor, TextureDimension, TextureFormat, TextureUsages,
        },
        renderer::{RenderDevice, RenderQueue},
        texture::{ManualTextureView, ManualTextureViews},
        view::ViewTarget,
    },
    time::TimeUpdateStrategy,
    window::{ExitCondition, RequestRedraw},
    winit::WinitPlugin,
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{Error, ExportJob};
use crate::{
    film::{
        projection,
        projection::{FramePainter, Projector},
        timeline::one_line,
    },
    render::{
        table,
        table::{Target, WaitForTiles, requirements},
    },
    ui,
};

/// Shaders compile, and egui learns its fonts and its scale, in the first frames.
const WARM_UP_FRAMES: usize = 6;
const VIEW: ManualTextureViewHandle = ManualTextureViewHandle(0);

pub struct Recorder {
    apps: SubApps,
    size: Extent3d,
    /// Receives the frame. Its rows are padded, as the adapter needs them.
    buffer: Buffer,
    rgba: Vec<u8>,
    settled: bool,
}

impl Recorder {
    pub fn new(job: &ExportJob, title: Option<&str>) -> Result<Self, Error> {
        requirements::adapter()?;
        let mut apps = headless(job, title);
        let ([width, height], world) = (job.size.0, apps.main.world_mut());
        let device = world.resource::<RenderDevice>();
        let most = device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(Error::Drawing(format!("this graphics adapter draws at most {most} pixels a side")));
        }
        let size = Extent3d { width, height, depth_or_array_layers: 1 };
        // Copying the picture out to a target is slow in software. So the target only claims to be of this size, and the
        // picture is read from where the cameras draw it.
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("video frame"),
            size: Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba8UnormSrgb,
            usage: TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("video frame"),
            size: u64::from(padded_row(width)) * u64::from(height),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let view = ManualTextureView::with_default_format(texture.create_view(&default()), job.size.0.into());
        world.resource_mut::<ManualTextureViews>().insert(VIEW, view);
        (0..WARM_UP_FRAMES).for_each(|_| apps.update());
        Ok(Self { apps, size, buffer, rgba: Vec::new(), settled: false })
    }

    /// Whether the same moment would look the same again. New ground takes a few frames to fade in.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    pub fn draw(&mut self, time: Duration) -> Result<&[u8], Error> {
        let world = self.apps.main.world_mut();
        world.resource_mut::<Projector>().time = time;
        world.resource_mut::<Messages<RequestRedraw>>().clear();
        self.apps.update();
        self.settled = self.apps.main.world().resource::<RedrawCount>().0 == 0;
        self.read_back()?;
        Ok(&self.rgba)
    }

    /// It waits for the adapter, so the pixels are always those of the frame just drawn.
    fn read_back(&mut self) -> Result<(), Error> {
        let failed = |why: &dyn ToString| Error::Drawing(why.to_string());
        let renderer = self.apps.sub_apps.get_mut(&RenderApp.intern()).map(SubApp::world_mut);
        let picture =
            renderer.and_then(|world| Some(world.query::<&ViewTarget>().iter(world).next()?.main_texture().clone()));
        let (picture, world) = (picture.ok_or_else(|| failed(&"no camera drew anything"))?, self.apps.main.world());
        let (device, row) = (world.resource::<RenderDevice>(), padded_row(self.size.width));
        let mut commands = device.create_command_encoder(&default());
        let layout = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        let into = TexelCopyBufferInfo { buffer: &self.buffer, layout };
        commands.copy_texture_to_buffer(picture.as_image_copy(), into, self.size);
        world.resource::<RenderQueue>().submit([commands.finish()]);
        let (tell, told) = mpsc::channel();
        self.buffer.slice(..).map_async(MapMode::Read, move |mapped| _ = tell.send(mapped));
        device.poll(PollType::wait_indefinitely()).map_err(|why| failed(&why))?;
        told.recv().map_err(|why| failed(&why))?.map_err(|why| failed(&why))?;
        self.rgba.clear();
        for padded in self.buffer.slice(..).get_mapped_range().chunks(row as usize) {
            self.rgba.extend_from_slice(&padded[..self.size.width as usize * 4]);
        }
        self.buffer.unmap();
        Ok(())
    }
}

/// How many times the tables asked for another frame in the last one.
#[derive(Resource, Default)]
struct RedrawCount(usize);

fn padded_row(width: u32) -> u32 {
    RenderDevice::align_copy_bytes_per_row(width as usize * 4) as u32
}

fn headless(job: &ExportJob, title: Option<&str>) -> SubApps {
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        // There is one of each to a process, and the window or the command has its own.
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    // A point is one unit of the picture's layout, so that a video looks the same at any size.
    let pixels = egui::vec2(job.size.0[0] as f32, job.size.0[1] as f32);
    let pixels_per_point = projection::unit_for(pixels);
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / pixels_per_point);
    let projector = Projector::new(job.film.clone(), job.span.start);
    let mut app = App::new();
    app.add_plugins((bevy, ui::drawing, table::plugin, projection::plugin));
    app.insert_resource(Target(RenderTarget::TextureView(VIEW)))
        .insert_resource(WaitForTiles)
        .init_resource::<RedrawCount>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / job.fps));
    app.insert_resource(Projector {
        captions: job.captions && title.is_none(),
        progress: !job.span.is_empty(),
        title: title.map(one_line),
        screen,
        pixels_per_point,
        ..projector
    });
    app.add_systems(Update, count_requests.after(table::Phase::Draw))
        .add_systems(EguiPrimaryContextPass, paint.in_set(ui::Pass::Screen));
    app.finish();
    app.cleanup();
    std::mem::take(app.sub_apps_mut())
}

/// This comes before egui's pass, whose own requests mean nothing here.
fn count_requests(requests: Res<Messages<RequestRedraw>>, mut unsettled: ResMut<RedrawCount>) {
    unsettled.0 = requests.len();
}

fn paint(mut contexts: EguiContexts, projector: Res<Projector>, picture: FramePainter) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_zoom_factor(projector.pixels_per_point);
    picture.paint(&context.layer_painter(egui::LayerId::background()), &projector);
    Ok(())
}
