//! Writes frames as a GIF, an APNG or, through ffmpeg, an MP4.

use super::gif_colours::{ColourCounts, GifColours};
use super::storyboard::Film;
use super::timing::Phase;
use crate::budget::{Budget, Unit, cores};
use crate::error::{Error, Result, refuse};
use crate::format::Play;
use crate::output::OutputFile;
use crate::picture::canvas::bitmap::{blend, png_encoder};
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

/// Writes a film at some frames a second.
pub struct FilmWriter<'a> {
    film: &'a mut dyn Film,
    rate: f64,
    budget: &'a Budget,
    /// The pixels that a dissolve goes from and to, once it has needed them.
    ends: Option<[Vec<u8>; 2]>,
}

impl<'a> FilmWriter<'a> {
    pub fn new(film: &'a mut dyn Film, rate: f64, budget: &'a Budget) -> FilmWriter<'a> {
        FilmWriter { film, rate, budget, ends: None }
    }

    /// `play` is what the film is of.
    pub fn write(mut self, format: FilmFormat, play: &Play, output: &mut dyn Write) -> Result<()> {
        let size = self.film.image(0)?.size;
        match format {
            FilmFormat::Gif => self.write_gif(size, output),
            FilmFormat::Apng => {
                let mut encoder = png_encoder(output, size);
                play.add_to(&mut encoder, None)?;
                self.write_apng(encoder)
            }
            FilmFormat::Mp4 => self.write_mp4(size, output),
        }
    }

    fn frame_count(&self) -> usize {
        self.film.storyboard().frames.len()
    }

    fn pixels(&mut self, frame: usize) -> Result<Vec<u8>> {
        let frames = &self.film.storyboard().frames;
        let drawn = frames.partition_point(|timing| timing.phase < Phase::Dissolve);
        if frame < drawn {
            return Ok(self.film.image(frame)?.pixels);
        }
        // The first frame of the next round is one more step of the same size.
        let share = (frame + 1 - drawn) as f64 / (frames.len() + 1 - drawn) as f64;
        let [last, first] = match &mut self.ends {
            Some(ends) => ends,
            none => none.insert([self.film.image(drawn - 1)?.pixels, self.film.image(0)?.pixels]),
        };
        let mut pixels = last.clone();
        blend(&mut pixels, first, share);
        Ok(pixels)
    }

    /// Each frame, with its length in the file's units, of which a tick has `tick`. It is the frames' ends that are
    /// rounded, so that the film keeps time. One that is too long for a file to say is listed again.
    fn lengths(&self, tick: f64) -> Vec<(usize, u16)> {
        let mut lengths = Vec::new();
        let mut ticks = 0;
        let mut written = 0;
        for (frame, timing) in self.film.storyboard().frames.iter().enumerate() {
            ticks += timing.ticks;
            let end = (f64::from(ticks) * tick).round() as u32;
            while written < end {
                let length = u16::try_from(end - written).unwrap_or(u16::MAX / 2);
                lengths.push((frame, length));
                written += u32::from(length);
            }
        }
        lengths
    }

    /// Hands over each frame's pixels, and its [length](Self::lengths).
    fn each_frame(&mut self, tick: f64, mut write: impl FnMut(&[u8], u16) -> Result<()>) -> Result<()> {
        for (frame, length) in self.lengths(tick) {
            self.budget.report(Unit::Frames, frame as u64, self.frame_count() as u64)?;
            write(&self.pixels(frame)?, length)?;
        }
        Ok(())
    }

    fn write_gif(&mut self, size: (u32, u32), output: &mut dyn Write) -> Result<()> {
        let mut colours = self.gif_colours()?;
        let (width, height) = (size.0 as u16, size.1 as u16);
        let mut encoder = gif::Encoder::new(output, width, height, colours.table()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        self.each_frame(100.0 / self.rate, |pixels, delay| {
            let frame = gif::Frame::from_indexed_pixels(width, height, colours.indices(pixels), None);
            Ok(encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(io::Error::other)?)
        })?;
        Ok(encoder.into_inner().map(drop)?)
    }

    fn gif_colours(&mut self) -> Result<GifColours> {
        let mut counts = ColourCounts::default();
        let last = self.frame_count() - 1;
        for sample in 0..SAMPLED_FRAMES {
            self.budget.report(Unit::Frames, sample as u64, SAMPLED_FRAMES as u64)?;
            counts.add(&self.pixels(sample * last / (SAMPLED_FRAMES - 1))?);
        }
        Ok(GifColours::new(&self.film.storyboard().theme.palette, &counts))
    }

    fn write_apng(&mut self, mut encoder: png::Encoder<&mut dyn Write>) -> Result<()> {
        let per_second = if self.rate.fract() == 0.0 { self.rate as u16 } else { 10_000 };
        let tick = f64::from(per_second) / self.rate;
        encoder.set_animated(self.lengths(tick).len() as u32, 0)?;
        let mut writer = encoder.write_header()?;
        self.each_frame(tick, |pixels, length| {
            writer.set_frame_delay(length, per_second)?;
            Ok(writer.write_image_data(pixels)?)
        })?;
        Ok(writer.finish()?)
    }

    fn write_mp4(&mut self, (width, height): (u32, u32), output: &mut dyn Write) -> Result<()> {
        let failed = || Error::failed("ffmpeg could not write the MP4");
        let background = self.film.storyboard().theme.palette.margin;
        // An MP4 is finished by seeking back, so ffmpeg needs a file.
        let mut file = tempfile::Builder::new().suffix(".mp4").tempfile()?;
        // With 0 it chooses for itself.
        let threads = if self.budget.threads() < cores() { self.budget.threads() } else { 0 }.to_string();
        let mut ffmpeg = Command::new("ffmpeg")
            .args("-y -loglevel error -f rawvideo -pix_fmt rgb24".split(' '))
            .args(["-s", &format!("{width}x{height}"), "-r", &self.rate.to_string(), "-i", "-"])
            // H.264 needs an even width and height.
            .args(["-vf", &format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color={background},{MP4_FILTERS}")])
            .args(MP4_OPTIONS.split(' '))
            .args(["-threads", &threads, "-filter_threads", &threads])
            .arg(file.path())
            .stdin(Stdio::piped())
            .spawn()?;
        let mut pipe = ffmpeg.stdin.take().expect("its input is piped");
        let fed = self.each_frame(1.0, |pixels, length| {
            (0..length).try_for_each(|_| pipe.write_all(pixels)).map_err(|_| failed())
        });
        drop(pipe);
        let status = ffmpeg.wait()?;
        fed.and(if status.success() { Ok(()) } else { Err(failed()) })?;
        Ok(io::copy(&mut file, output).map(drop)?)
    }
}
