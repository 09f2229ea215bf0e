//! Writes frames as a GIF, an APNG or, through ffmpeg, an MP4.

use super::gif_colours::{Census, GifColours};
use super::timing::FrameTiming;
use crate::budget::{Budget, Unit};
use crate::colour::Colour;
use crate::error::{Error, Result, refuse};
use crate::format::Play;
use crate::output::OutputFile;
use crate::shading::Palette;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// A GIF's colours are chosen from this many of its frames.
const SAMPLED_FRAMES: usize = 12;
/// Players take untagged video for whichever colours suit its size, so this converts to BT.709 and says so.
const MP4_FILTERS: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
const MP4_OPTIONS: &str = "-c:v libx264 -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -crf 20 -movflags +faststart";

/// The kind of file that a film is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmFormat {
    /// With one set of 256 colours.
    Gif,
    /// An animated PNG, which carries its game or walk.
    Apng,
    /// H.264. It needs the `ffmpeg` program with libx264, whose memory is outside the budget.
    Mp4,
}

impl FilmFormat {
    /// The endings of their files.
    pub const KINDS: [&str; 4] = ["gif", "apng", "png", "mp4"];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<FilmFormat> {
        Ok(match OutputFile::kind(path, &FilmFormat::KINDS)? {
            "gif" => FilmFormat::Gif,
            "mp4" => FilmFormat::Mp4,
            _ => FilmFormat::Apng,
        })
    }

    /// Fails unless it can be written here, with this many frames a second.
    pub(crate) fn check(self, rate: f64) -> Result<()> {
        if !(1.0..=240.0).contains(&rate) {
            refuse!("a film has 1 to 240 frames a second");
        } else if self == FilmFormat::Gif && rate > 50.0 {
            refuse!("browsers slow down a GIF of more than 50 frames a second; write an .mp4 or an .apng instead");
        }
        if self == FilmFormat::Mp4 { check_ffmpeg() } else { Ok(()) }
    }
}

fn check_ffmpeg() -> Result<()> {
    let lack = match Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output() {
        Ok(listed) if String::from_utf8_lossy(&listed.stdout).contains(" libx264 ") => return Ok(()),
        Ok(_) => "libx264, which this ffmpeg was built without",
        Err(_) => "ffmpeg, which is not installed",
    };
    refuse!("an MP4 needs {lack}; write a .gif or an .apng instead")
}

/// One frame, as RGB.
pub struct Image {
    pub size: (u32, u32),
    pub pixels: Vec<u8>,
}

/// What makes the frames of a film.
pub trait Frames {
    fn frames(&self) -> &[FrameTiming];
    fn palette(&self) -> &Palette;
    fn play(&self) -> Play;
    fn image(&mut self, frame: usize) -> Result<Image>;
}

pub fn write(
    film: &mut dyn Frames,
    format: FilmFormat,
    rate: f64,
    budget: &Budget,
    output: &mut dyn Write,
) -> Result<()> {
    let (size, play) = (film.image(0)?.size, film.play());
    match format {
        FilmFormat::Gif => {
            let colours = gif_colours(film, budget)?;
            write_gif(frames(film, 100.0 / rate, budget), size, colours, output)
        }
        FilmFormat::Apng => {
            let per_second = if rate.fract() == 0.0 { rate as u16 } else { 10_000 };
            write_apng(
                frames(film, f64::from(per_second) / rate, budget),
                per_second,
                play.png_encoder(output, size, None)?,
            )
        }
        FilmFormat::Mp4 => {
            let background = film.palette().margin;
            write_mp4(frames(film, 1.0, budget), size, rate, background, output)
        }
    }
}

/// Each frame's pixels, and its length in the file's units.
trait TimedImages: ExactSizeIterator<Item = Result<(Vec<u8>, u16)>> {}

impl<T: ExactSizeIterator<Item = Result<(Vec<u8>, u16)>>> TimedImages for T {}

/// `tick` is in the file's units. It is the frames' ends that are rounded, so that the film keeps time.
fn frames(film: &mut dyn Frames, tick: f64, budget: &Budget) -> impl TimedImages {
    let (count, mut ticks) = (film.frames().len(), 0);
    (0..count).map(move |index| {
        budget.report(Unit::Frames, index as u64, count as u64)?;
        let start = (f64::from(ticks) * tick).round();
        ticks += film.frames()[index].ticks;
        Ok((film.image(index)?.pixels, ((f64::from(ticks) * tick).round() - start) as u16))
    })
}

fn gif_colours(film: &mut dyn Frames, budget: &Budget) -> Result<GifColours> {
    let (mut census, last) = (Census::default(), film.frames().len() - 1);
    for sample in 0..SAMPLED_FRAMES {
        budget.report(Unit::Frames, sample as u64, SAMPLED_FRAMES as u64)?;
        census.add(&film.image(sample * last / (SAMPLED_FRAMES - 1))?.pixels);
    }
    Ok(GifColours::new(film.palette(), &census))
}

fn write_gif(
    frames: impl TimedImages,
    size: (u32, u32),
    mut colours: GifColours,
    output: &mut dyn Write,
) -> Result<()> {
    let (width, height) = (size.0 as u16, size.1 as u16);
    let mut encoder = gif::Encoder::new(output, width, height, colours.table()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    for frame in frames {
        let (pixels, delay) = frame?;
        let frame =
            gif::Frame { delay, ..gif::Frame::from_indexed_pixels(width, height, colours.indices(&pixels), None) };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    Ok(encoder.into_inner().map(drop)?)
}

fn write_apng(frames: impl TimedImages, per_second: u16, mut encoder: png::Encoder<&mut dyn Write>) -> Result<()> {
    encoder.set_animated(frames.len() as u32, 0).map_err(io::Error::from)?;
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    for frame in frames {
        let (pixels, length) = frame?;
        let delayed = writer.set_frame_delay(length, per_second);
        delayed.and_then(|()| writer.write_image_data(&pixels)).map_err(io::Error::from)?;
    }
    Ok(writer.finish().map_err(io::Error::from)?)
}

fn write_mp4(
    mut frames: impl TimedImages,
    (width, height): (u32, u32),
    rate: f64,
    background: Colour,
    output: &mut dyn Write,
) -> Result<()> {
    let failed = || Error::failed("ffmpeg could not write the MP4");
    // An MP4 is finished by seeking back, so ffmpeg needs a file.
    let mut file = tempfile::Builder::new().suffix(".mp4").tempfile()?;
    let mut ffmpeg = Command::new("ffmpeg")
        .args("-y -loglevel error -f rawvideo -pix_fmt rgb24".split(' '))
        .args(["-s", &format!("{width}x{height}"), "-r", &rate.to_string(), "-i", "-"])
        // H.264 needs an even width and height.
        .args(["-vf", &format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color={background},{MP4_FILTERS}")])
        .args(MP4_OPTIONS.split(' '))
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
