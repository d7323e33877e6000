//! Capture on Linux, in PulseAudio's own protocol, which PipeWire speaks too. It needs no library.

use super::ear::Ear;
use pulseaudio::protocol::{self, Command, MAX_VERSION};
use std::{
    error::Error,
    io::{BufRead, BufReader, ErrorKind, Read},
    os::unix::net::UnixStream,
    time::Duration,
};

const RATE: u32 = 22_050;
/// A sixtieth of a second.
const FRAGMENT_BYTES: u32 = RATE / 60 * 4;
const MAX_MESSAGE_BYTES: u64 = 1 << 20;
/// An output that is idle may send nothing.
const PATIENCE: Duration = Duration::from_millis(500);

/// Hands `ear` what is playing, until it is not wanted.
pub fn capture(ear: &mut Ear<'_>) -> Result<(), Box<dyn Error>> {
    let no_server = "there is no sound server. Start PipeWire or PulseAudio";
    let socket = pulseaudio::socket_path_from_env().and_then(|path| UnixStream::connect(path).ok());
    let mut socket = BufReader::new(socket.ok_or(no_server)?);
    socket.get_ref().set_read_timeout(Some(10 * PATIENCE))?;
    start_recording(&mut socket)?;
    socket.get_ref().set_read_timeout(Some(PATIENCE))?;

    let mut bytes = Vec::new();
    while ear.is_wanted() {
        if socket.fill_buf().is_err_and(|cause| cause.kind() == ErrorKind::WouldBlock) {
            ear.hear(&[], 1, RATE);
            continue;
        }
        let header = protocol::read_descriptor(&mut socket)?;
        bytes.clear();
        socket
            .by_ref()
            .take(MAX_MESSAGE_BYTES.min(header.length.into()))
            .read_to_end(&mut bytes)?;
        if header.channel != u32::MAX {
            let samples = bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
            ear.hear(&samples.collect::<Vec<_>>(), 1, RATE);
        } else if let Ok((_, Command::RecordStreamKilled(_))) =
            Command::read_tag_prefixed(&mut &bytes[..], MAX_VERSION)
        {
            // Its output has gone, and the caller starts again on the new default.
            break;
        }
    }
    Ok(())
}

fn start_recording(socket: &mut BufReader<UnixStream>) -> Result<(), protocol::ProtocolError> {
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let greeting = protocol::AuthParams {
        version: MAX_VERSION,
        supports_shm: false,
        supports_memfd: false,
        // A server that needs no cookie still wants one of the right length.
        cookie: cookie.unwrap_or(vec![0; 256]),
    };
    protocol::write_command_message(socket.get_mut(), 0, &Command::Auth(greeting), MAX_VERSION)?;
    let (_, reply) = protocol::read_reply_message::<protocol::AuthReply>(socket, MAX_VERSION)?;
    let version = reply.version.min(MAX_VERSION);

    let mut name = protocol::Props::new();
    name.set(protocol::Prop::ApplicationName, c"goolamp");
    protocol::write_command_message(socket.get_mut(), 1, &Command::SetClientName(name), version)?;
    protocol::read_reply_message::<protocol::SetClientNameReply>(socket, version)?;

    let format = protocol::SampleFormat::Float32Le;
    let mut stream = protocol::RecordStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: RATE },
        channel_map: protocol::ChannelMap::mono(),
        // The server moves a stream with this name to each new output. It is never a microphone.
        source_name: Some(c"@DEFAULT_MONITOR@".to_owned()),
        cvolume: Some(protocol::ChannelVolume::norm(1)),
        ..Default::default()
    };
    (stream.buffer_attr.fragment_size, stream.flags.adjust_latency) = (FRAGMENT_BYTES, true);
    protocol::write_command_message(
        socket.get_mut(),
        2,
        &Command::CreateRecordStream(stream),
        version,
    )?;
    protocol::read_reply_message::<protocol::CreateRecordStreamReply>(socket, version).map(drop)
}
