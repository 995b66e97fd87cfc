//! MP3 files.

use std::io::Cursor;
use std::sync::Arc;

use super::{Clip, Data, DecodeError, Decoder, Frame, append_interleaved};

pub(super) fn open(bytes: Arc<[u8]>) -> Result<Clip, DecodeError> {
    let reader = nanomp3::SliceReader::<f32>::new(&bytes);
    let frames = reader.channels().and(reader.total_samples()).ok_or(DecodeError::Damaged("MP3"))?;
    let rate = reader.sample_rate();
    Clip::new(Data::Mp3(bytes), rate, frames)
}

pub(super) struct Mp3Decoder {
    reader: nanomp3::Reader<Cursor<Arc<[u8]>>, f32>,
    channels: usize,
}

impl Mp3Decoder {
    pub fn new(bytes: Arc<[u8]>) -> Option<Self> {
        let reader = nanomp3::Reader::new(Cursor::new(bytes)).ok()?;
        let channels = match reader.channels()? {
            nanomp3::Channels::Mono => 1,
            nanomp3::Channels::Stereo => 2,
        };
        Some(Self { reader, channels })
    }
}

impl Decoder for Mp3Decoder {
    fn read(&mut self, frames: &mut Vec<Frame>) {
        let mut samples = [0.0; nanomp3::MAX_SAMPLES_PER_FRAME];
        let count = self.reader.read(&mut samples).unwrap_or(0);
        append_interleaved(frames, &samples[..count], self.channels);
    }

    fn seek(&mut self, frame: u64) {
        // After a failed seek the reader is at its end, which is what damaged data gives.
        self.reader.seek(frame).ok();
    }
}
