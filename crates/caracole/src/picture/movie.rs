//! Writes frames as a GIF, an APNG or, through ffmpeg, an MP4.

use super::bitmap::BYTES_PER_PIXEL;
use super::timing::{TICKS_PER_SECOND, Timing};
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result, refuse};
use crate::metadata::Metadata;
use crate::output::OutputFile;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// The kind of file that a film is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmFormat {
    /// With 256 colours to a frame.
    Gif,
    /// An animated PNG, which carries its game or walk.
    Apng,
    /// It needs the `ffmpeg` program, whose memory is outside the budget.
    Mp4,
}

impl FilmFormat {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<FilmFormat> {
        Ok(match OutputFile::kind(path, &["gif", "apng", "png", "mp4"])? {
            "gif" => FilmFormat::Gif,
            "mp4" => FilmFormat::Mp4,
            _ => FilmFormat::Apng,
        })
    }

    pub(super) fn check_encoder(self) -> Result<()> {
        if self == FilmFormat::Mp4 && Command::new("ffmpeg").arg("-version").output().is_err() {
            refuse!("an MP4 needs ffmpeg, which is not installed; write a .gif or an .apng instead");
        }
        Ok(())
    }
}

/// One frame, as RGB.
pub struct Shot {
    pub size: (u32, u32),
    pub pixels: Vec<u8>,
}

/// What makes the frames of a film.
pub trait Reel {
    fn timing(&self) -> Timing;
    fn metadata(&self) -> Metadata;
    fn shot(&mut self, frame: usize) -> Result<Shot>;
}

/// The most memory that drawing and encoding a frame takes, if it is about as high as it is wide.
pub fn frame_bytes(width: u32) -> u64 {
    u64::from(width).pow(2) * 5 / 4 * BYTES_PER_PIXEL
}

pub fn write(reel: &mut dyn Reel, format: FilmFormat, budget: &Budget, output: &mut dyn Write) -> Result<()> {
    let (size, metadata, ticks) = (reel.shot(0)?.size, reel.metadata(), reel.timing().ticks());
    let frames = ticks.iter().enumerate().map(|(index, &length)| {
        budget.report(Unit::Frames, index as u64, ticks.len() as u64)?;
        Ok((reel.shot(index)?.pixels, length))
    });
    match format {
        FilmFormat::Gif => write_gif(frames, size, output),
        FilmFormat::Apng => write_apng(frames, metadata.png_encoder(output, size, None)?),
        FilmFormat::Mp4 => write_mp4(frames, size, output),
    }
}

/// Each frame's pixels, and its length in ticks.
trait Frames: ExactSizeIterator<Item = Result<(Vec<u8>, u16)>> {}

impl<T: ExactSizeIterator<Item = Result<(Vec<u8>, u16)>>> Frames for T {}

fn write_gif(frames: impl Frames, (width, height): (u32, u32), output: &mut dyn Write) -> Result<()> {
    let mut encoder = gif::Encoder::new(output, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    for frame in frames {
        let (pixels, length) = frame?;
        let mut frame = gif::Frame::from_rgb_speed(width as u16, height as u16, &pixels, 10);
        frame.delay = length * (100 / TICKS_PER_SECOND);
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    Ok(encoder.into_inner().map(drop)?)
}

fn write_apng(frames: impl Frames, mut encoder: png::Encoder<&mut dyn Write>) -> Result<()> {
    encoder.set_animated(frames.len() as u32, 0).map_err(io::Error::from)?;
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    for frame in frames {
        let (pixels, length) = frame?;
        let delayed = writer.set_frame_delay(length, TICKS_PER_SECOND);
        delayed.and_then(|()| writer.write_image_data(&pixels)).map_err(io::Error::from)?;
    }
    Ok(writer.finish().map_err(io::Error::from)?)
}

fn write_mp4(mut frames: impl Frames, (width, height): (u32, u32), output: &mut dyn Write) -> Result<()> {
    let failed = || Error::Failed("ffmpeg could not write the MP4".into());
    // An MP4 is finished by seeking back, so ffmpeg needs a file.
    let mut file = tempfile::Builder::new().suffix(".mp4").tempfile()?;
    let mut ffmpeg = Command::new("ffmpeg")
        .args("-y -loglevel error -f rawvideo -pix_fmt rgb24".split(' '))
        .args(["-s", &format!("{width}x{height}"), "-r", &TICKS_PER_SECOND.to_string(), "-i", "-"])
        .args("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white -pix_fmt yuv420p -movflags +faststart".split(' '))
        .arg(file.path())
        .stdin(Stdio::piped())
        .spawn()?;
    let mut pipe = ffmpeg.stdin.take().expect("its input is piped");
    let fed = frames.try_for_each(|frame| {
        let (pixels, length) = frame?;
        (0..length).try_for_each(|_| pipe.write_all(&pixels)).map_err(|_| failed())
    });
    drop(pipe);
    let status = ffmpeg.wait()?;
    fed.and(if status.success() { Ok(()) } else { Err(failed()) })?;
    Ok(io::copy(&mut file, output).map(drop)?)
}
