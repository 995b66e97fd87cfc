//! Ogg Vorbis files.

use std::io::Cursor;
use std::sync::Arc;

use lewton::inside_ogg::OggStreamReader;
use lewton::samples::InterleavedSamples;

use super::{Clip, Data, DecodeError, Decoder, Frame, append_interleaved};

/// How many frames before its target a seek first lands. The reader knows where it is only at the end of a page.
const SEEK_MARGIN: u64 = 1 << 15;

type Reader = OggStreamReader<Cursor<Arc<[u8]>>>;

pub(super) fn open(bytes: Arc<[u8]>) -> Result<Clip, DecodeError> {
    const DAMAGED: DecodeError = DecodeError::Damaged("Ogg Vorbis");
    let reader = Reader::new(Cursor::new(bytes.clone())).map_err(|_| DAMAGED)?;
    let frames = length(&bytes, reader.stream_serial()).ok_or(DAMAGED)?;
    Clip::new(Data::Vorbis(bytes), reader.ident_hdr.audio_sample_rate, frames)
}

/// The position in the stream's last page header, which counts all frames up to its end.
fn length(file: &[u8], serial: u32) -> Option<u64> {
    file.windows(18).rev().find_map(|header| {
        let (position, stream) = header.strip_prefix(b"OggS\0")?.get(1..)?.split_first_chunk()?;
        u64::try_from(i64::from_le_bytes(*position)).ok().filter(|_| stream == serial.to_le_bytes())
    })
}

pub(super) struct VorbisDecoder {
    bytes: Arc<[u8]>,
    reader: Reader,
    /// Frames between where a seek landed and its target.
    to_skip: u64,
}

impl VorbisDecoder {
    pub fn new(bytes: Arc<[u8]>) -> Option<Self> {
        Some(Self { reader: Reader::new(Cursor::new(bytes.clone())).ok()?, bytes, to_skip: 0 })
    }

    fn packet(&mut self) -> Option<InterleavedSamples<f32>> {
        self.reader.read_dec_packet_generic().ok()?
    }

    /// Goes to the end of a page near a frame, and says which frame comes next.
    fn land_near(&mut self, frame: u64) -> Option<u64> {
        self.reader.seek_absgp_pg(frame).ok()?;
        while self.reader.get_last_absgp().is_none() {
            self.packet()?;
        }
        self.reader.get_last_absgp()
    }
}

impl Decoder for VorbisDecoder {
    fn read(&mut self, frames: &mut Vec<Frame>) {
        let before = frames.len();
        while frames.len() == before
            && let Some(packet) = self.packet()
        {
            let channels = packet.channel_count.max(1);
            let skipped = self.to_skip.min((packet.samples.len() / channels) as u64);
            self.to_skip -= skipped;
            append_interleaved(frames, &packet.samples[skipped as usize * channels..], channels);
        }
    }

    fn seek(&mut self, frame: u64) {
        let margins = std::iter::successors(Some(SEEK_MARGIN), |margin| margin.checked_mul(2));
        for start in margins.map_while(|margin| frame.checked_sub(margin)) {
            if let Some(to_skip) = self.land_near(start).and_then(|landed| frame.checked_sub(landed)) {
                self.to_skip = to_skip;
                return;
            }
        }
        if let Some(from_start) = Self::new(self.bytes.clone()) {
            *self = Self { to_skip: frame, ..from_start };
        }
    }
}
