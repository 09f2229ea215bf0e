//! Writes frames as a GIF, an APNG or, through ffmpeg, an MP4.

use super::{Metadata, Scene, bitmap};
use crate::console::Meter;
use crate::failure::{Failure, Result, refuse};
use std::io::{self, Write};
use std::process::{Command, Stdio};

/// A GIF counts time in hundredths of a second, and this divides it.
pub const FRAMES_PER_SECOND: u16 = 20;

/// Makes the frame with this index.
pub type Frames<'a> = &'a mut dyn FnMut(usize) -> Result<Box<dyn Scene>>;

pub fn check_encoder(kind: &str) -> Result<()> {
    if kind == "mp4" && Command::new("ffmpeg").arg("-version").output().is_err() {
        refuse!("an MP4 needs ffmpeg, which is not installed; write a .gif or an .apng instead");
    }
    Ok(())
}

/// Each frame lasts its number of `ticks`.
pub fn write(frames: Frames, ticks: &[u16], metadata: &Metadata, kind: &str, output: &mut dyn Write) -> Result<()> {
    let (width, height) = frames(0)?.size();
    let mut each_frame = |encode: &mut dyn FnMut(Vec<u8>, u16) -> Result<()>| {
        let mut meter = Meter::new("frames");
        for (index, &length) in ticks.iter().enumerate() {
            encode(bitmap::rgb(&mut *frames(index)?, 0..height)?, length)?;
            meter.update(index as u64, ticks.len() as u64)?;
        }
        Ok::<(), Failure>(())
    };
    match kind {
        "gif" => {
            let mut encoder = gif::Encoder::new(output, width as u16, height as u16, &[]).map_err(io::Error::other)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            each_frame(&mut |pixels, length| {
                let mut frame = gif::Frame::from_rgb_speed(width as u16, height as u16, &pixels, 10);
                frame.delay = length * (100 / FRAMES_PER_SECOND);
                Ok(encoder.write_frame(&frame).map_err(io::Error::other)?)
            })?;
            Ok(encoder.into_inner().map(drop)?)
        }
        "mp4" => {
            // An MP4 is finished by seeking back, so ffmpeg needs a file.
            let mut file = tempfile::Builder::new().suffix(".mp4").tempfile()?;
            let mut ffmpeg = Command::new("ffmpeg")
                .args("-y -loglevel error -f rawvideo -pix_fmt rgb24".split(' '))
                .args(["-s", &format!("{width}x{height}"), "-r", &FRAMES_PER_SECOND.to_string()])
                .args(
                    "-i - -vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -movflags +faststart"
                        .split(' '),
                )
                .arg(file.path())
                .stdin(Stdio::piped())
                .spawn()?;
            let mut pipe = ffmpeg.stdin.take().expect("its input is piped");
            let fed = each_frame(&mut |pixels, length| Ok((0..length).try_for_each(|_| pipe.write_all(&pixels))?));
            drop(pipe);
            if !ffmpeg.wait()?.success() || fed == Err(Failure::ClosedPipe) {
                return Err(Failure::Failed("ffmpeg could not write the MP4".into()));
            }
            fed.and_then(|()| Ok(io::copy(&mut file, output).map(drop)?))
        }
        _ => {
            let mut encoder = metadata.png_encoder(output, (width, height))?;
            encoder.set_animated(ticks.len() as u32, 0)?;
            let mut writer = encoder.write_header()?;
            each_frame(&mut |pixels, length| {
                writer.set_frame_delay(length, FRAMES_PER_SECOND)?;
                Ok(writer.write_image_data(&pixels)?)
            })?;
            Ok(writer.finish()?)
        }
    }
}
