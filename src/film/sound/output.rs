//! The sound device itself.

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::Output;
#[cfg(target_family = "wasm")]
pub use self::page::Output;

fn open() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| ());
    let mut device = builder.open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    Some(device)
}

#[cfg(not(target_family = "wasm"))]
mod desktop {
    use std::{
        sync::{
            Arc, mpsc,
            mpsc::{RecvTimeoutError, Sender},
        },
        thread,
        time::Duration,
    };

    use crate::film::sound::device::Playback;

    const LINGERING: Duration = Duration::from_secs(4);

    /// It is open only while something plays, so that a still table sleeps.
    pub struct Output(Sender<Playback>);

    impl Output {
        pub fn new() -> Self {
            let (sender, streams) = mpsc::channel::<Playback>();
            thread::spawn(move || {
                let playing = Arc::new(());
                while let Ok(first) = streams.recv() {
                    let Some(device) = super::open() else { return };
                    let mut next = Ok(first);
                    while next.is_ok()
                        || next.as_ref().err() == Some(&RecvTimeoutError::Timeout) && Arc::strong_count(&playing) > 1
                    {
                        if let Ok(mut stream) = next {
                            stream._playing = playing.clone();
                            device.mixer().add(stream);
                        }
                        next = streams.recv_timeout(LINGERING);
                    }
                }
            });
            Self(sender)
        }

        pub(in crate::film::sound) fn add(&self, stream: Playback) {
            _ = self.0.send(stream);
        }
    }
}

#[cfg(target_family = "wasm")]
mod page {
    use crate::film::sound::device::Playback;

    /// It opens with the first sound. The page holds it silent until the first click, as a browser demands.
    pub struct Output;

    impl Output {
        pub fn new() -> Self {
            Self
        }

        pub(in crate::film::sound) fn add(&self, stream: Playback) {
            thread_local!(static DEVICE: Option<rodio::MixerDeviceSink> = super::open());
            DEVICE.with(|device| device.as_ref().map(|it| it.mixer().add(stream)));
        }
    }
}
