#include "core/formats/sound/decoding_library.h"

// Its functions stay in this file, so the compiler drops those that are not called.
#define MA_API static
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_MP3
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_RUNTIME_LINKING
#define MA_NO_THREADING
#define MA_DR_FLAC_NO_OGG
// Otherwise 8-bit silence is not 0.
#define MA_DR_WAV_LIBSNDFILE_COMPAT
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>

struct DiscernDecoder {
  ma_dr_flac* flac;  // null for WAV and AIFF
  ma_dr_wav wav;
};

static size_t read_bytes(void* user, void* into, size_t count) {
  struct DiscernByteSource* source = user;
  return source->read(source->user, into, count);
}

static ma_bool32 seek_in_wav(void* user, int offset, ma_dr_wav_seek_origin origin) {
  struct DiscernByteSource* source = user;
  return source->seek(source->user, offset, origin == ma_dr_wav_seek_origin_start);
}

static ma_bool32 seek_in_flac(void* user, int offset, ma_dr_flac_seek_origin origin) {
  struct DiscernByteSource* source = user;
  return source->seek(source->user, offset, origin == ma_dr_flac_seek_origin_start);
}

// Pd 0.55 to 0.57 mark an AIFF file of floats as one of whole numbers, by writing "not compressed"
// over "32-bit floating point".
static int is_float_aiff_of_pd(struct DiscernByteSource* source) {
  static const char mark[] = "\016not compressed\0 point";
  char head[54 + sizeof mark];
  const size_t size = read_bytes(source, head, sizeof head);
  source->seek(source->user, 0, 1);
  return size == sizeof head && memcmp(head + 54, mark, sizeof mark) == 0;
}

struct DiscernDecoder* discern_decoding_open(struct DiscernByteSource* source,
                                             struct DiscernSoundFormat* format) {
  struct DiscernDecoder* decoder = calloc(1, sizeof *decoder);
  if (decoder == NULL) return NULL;
  ma_dr_wav* wav = &decoder->wav;
  const int is_float = is_float_aiff_of_pd(source);
  if (ma_dr_wav_init(wav, read_bytes, seek_in_wav, source, NULL)) {
    if (is_float && wav->bitsPerSample == 32)
      wav->translatedFormatTag = MA_DR_WAVE_FORMAT_IEEE_FLOAT;
    *format = (struct DiscernSoundFormat){wav->channels, wav->sampleRate, wav->totalPCMFrameCount,
                                          wav->channels * wav->bitsPerSample};
    // SoX and arecord put about 2 GB in the header when they write to a pipe.
    if (wav->dataChunkDataSize >= 0x7FFFE000 && wav->dataChunkDataSize <= 0x80000000)
      format->frames = format->bits_per_frame = 0;
    return decoder;
  }
  source->seek(source->user, 0, 1);
  ma_dr_flac* flac = decoder->flac = ma_dr_flac_open(read_bytes, seek_in_flac, source, NULL);
  // It opens FLAC of 32 bits, but cannot decode it.
  if (flac != NULL && flac->bitsPerSample <= 24) {
    *format =
        (struct DiscernSoundFormat){flac->channels, flac->sampleRate, flac->totalPCMFrameCount, 0};
    return decoder;
  }
  ma_dr_flac_close(flac);
  free(decoder);
  return NULL;
}

void discern_decoding_close(struct DiscernDecoder* decoder) {
  if (decoder->flac != NULL) {
    ma_dr_flac_close(decoder->flac);
  } else {
    ma_dr_wav_uninit(&decoder->wav);
  }
  free(decoder);
}

size_t discern_decoding_read(struct DiscernDecoder* decoder, float* into, size_t frames) {
  return decoder->flac != NULL ? ma_dr_flac_read_pcm_frames_f32(decoder->flac, frames, into)
                               : ma_dr_wav_read_pcm_frames_f32(&decoder->wav, frames, into);
}
