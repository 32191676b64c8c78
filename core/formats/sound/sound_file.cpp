#include "core/formats/sound/sound_file.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <span>

#include "core/base/limits.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/sound/decoding_library.h"
#include "core/signal/sound/resampling.hpp"
#include "core/signal/sound/sample.hpp"

namespace discern {
namespace {

constexpr std::size_t sound_signature_bytes = 12;
constexpr unsigned lowest_file_rate = 4000;
// Above this rate, the time that a file may last shrinks, so that it fits in memory.
constexpr unsigned highest_full_length_rate = 96'000;

// The frames of a sound file, from its start.
class SampleReader {
 public:
  explicit SampleReader(std::istream& file) : file_(file) {
    file_.clear();
    size_ = file_.seekg(0, std::ios::end).tellg();
    if (size_ <= 0) fail("the file is empty");
    file_.seekg(0);
    decoder_.reset(discern_decoding_open(&source_, &format_));
    if (!decoder_) fail_to_open();
    if (format_.rate < lowest_file_rate)
      fail("the sample rate is ", format_.rate, " Hz; expected at least ", lowest_file_rate);
    const double promised_bits = static_cast<double>(format_.frames) * format_.bits_per_frame;
    if (promised_bits > 8 * static_cast<double>(size_)) fail_cut_off();
    check_length(format_.frames);
    block_.resize(std::size_t{format_.channels} * std::max(1U, 16384 / format_.channels));
  }
  SampleReader(const SampleReader&) = delete;
  SampleReader& operator=(const SampleReader&) = delete;

  [[nodiscard]] const DiscernSoundFormat& format() const { return format_; }

  // Some more frames, with their channels interleaved; none at the end.
  std::span<const float> next() {
    std::uint64_t wanted = block_.size() / format_.channels;
    // The library would take the chunk after an AIFF file's sound for more of it.
    if (format_.frames > 0 || format_.bits_per_frame > 0)
      wanted = std::min(wanted, format_.frames - done_);
    const std::size_t got =
        discern_decoding_read(decoder_.get(), block_.data(), static_cast<std::size_t>(wanted));
    if (got == 0 && done_ < format_.frames) fail_cut_off();
    const auto samples = std::span(block_).first(got * format_.channels);
    const auto bad = std::ranges::find_if_not(samples, is_sane_sample<float>);
    if (bad != samples.end()) {
      fail("the sample at ", seconds_of(done_ + (bad - samples.begin()) / format_.channels),
           " s is ", *bad, "; expected a finite number between -1e6 and 1e6");
    }
    check_length(done_ += got);
    return samples;
  }

 private:
  static std::size_t read(void* reader, void* into, std::size_t count) {
    std::istream& file = static_cast<SampleReader*>(reader)->file_;
    return static_cast<std::size_t>(
        file.read(static_cast<char*>(into), static_cast<std::streamsize>(count)).gcount());
  }

  // A damaged chunk's size could lead back to that chunk for ever, or far past the end.
  static int seek(void* reader, int offset, int from_start) {
    SampleReader& self = *static_cast<SampleReader*>(reader);
    self.file_.clear();
    const std::streamoff place = offset + (from_start ? 0 : std::streamoff(self.file_.tellg()));
    return offset >= 0 && place <= self.size_ && self.file_.seekg(place).good();
  }

  [[nodiscard]] double seconds_of(std::uint64_t frames) const {
    return std::round(1000 * static_cast<double>(frames) / format_.rate) / 1000;
  }

  void check_length(std::uint64_t frames) const {
    const double most_seconds = limits::recorded_ms / 1000 *
                                std::min(format_.rate, highest_full_length_rate) / format_.rate;
    if (seconds_of(frames) > most_seconds)
      fail("the sound is too long; the limit is ", std::floor(most_seconds / 60), " minutes");
  }

  [[noreturn]] void fail_cut_off() const {
    fail("the file is cut off or damaged: it holds less than the ", seconds_of(format_.frames),
         " s that its header promises");
  }

  [[noreturn]] void fail_to_open() {
    std::array<char, sound_signature_bytes> start{};
    seek(this, 0, 1);
    if (is_sound_file({start.data(), read(this, start.data(), start.size())}))
      fail("the file is cut off, damaged or in an unusual encoding; export it again as plain WAV");
    fail("this is not a WAV, AIFF or FLAC file; convert it to one of those");
  }

  std::istream& file_;
  std::streamoff size_ = 0;
  DiscernByteSource source_{this, read, seek};
  DiscernSoundFormat format_{};
  std::unique_ptr<DiscernDecoder, void (*)(DiscernDecoder*)> decoder_{nullptr,
                                                                      discern_decoding_close};
  std::vector<float> block_;
  std::uint64_t done_ = 0;
};

// Appends the mean of the channels. If it is much weaker than that of unrelated channels would be,
// they are out of phase, and this returns the loudest.
std::optional<std::size_t> mix_channels(SampleReader& reader, std::vector<float>& mix,
                                        const Stop& stop) {
  const std::size_t channels = reader.format().channels;
  std::vector<double> energies(channels);
  double energy_of_sum = 0;
  for (auto block = reader.next(); !block.empty(); block = reader.next()) {
    stop.check();
    if (channels == 1) {
      mix.insert(mix.end(), block.begin(), block.end());
      continue;
    }
    for (std::size_t at = 0; at < block.size(); at += channels) {
      double sum = 0;
      for (std::size_t channel = 0; channel < channels; ++channel) {
        const double sample = block[at + channel];
        sum += sample;
        energies[channel] += sample * sample;
      }
      energy_of_sum += sum * sum;
      mix.push_back(static_cast<float>(sum / static_cast<double>(channels)));
    }
  }
  if (2 * energy_of_sum >= std::accumulate(energies.begin(), energies.end(), 0.0))
    return std::nullopt;
  return std::ranges::max_element(energies) - energies.begin();
}

void take_channel(SampleReader& reader, std::size_t channel, std::vector<float>& samples,
                  const Stop& stop) {
  samples.clear();
  for (auto block = reader.next(); !block.empty(); block = reader.next()) {
    stop.check();
    for (std::size_t at = channel; at < block.size(); at += reader.format().channels)
      samples.push_back(block[at]);
  }
}

}  // namespace

bool is_sound_file(std::string_view bytes) {
  if (bytes.size() < sound_signature_bytes) return false;
  const std::string_view form = bytes.substr(8, 4);
  return (form == "WAVE" && (bytes.starts_with("RIF") || bytes.starts_with("RF64"))) ||
         (bytes.starts_with("FORM") && form.starts_with("AIF")) ||
         bytes.starts_with("riff\x2E\x91") || bytes.starts_with("fLaC");
}

bool is_named_as_sound(const std::filesystem::path& path) {
  constexpr std::array endings{".wav", ".wave", ".bwf",  ".rf64", ".w64",
                               ".aif", ".aiff", ".aifc", ".flac"};
  return std::ranges::count(endings, extension_of(path)) > 0;
}

void refuse_sound_file(std::string_view bytes) {
  if (is_sound_file(bytes)) fail("this is a sound file; it is for [discern.sound~]");
}

void refuse_sound_folder(const std::filesystem::path& path) {
  for (const std::filesystem::path& inner : files_in(path)) {
    if (is_named_as_sound(inner) || std::ranges::any_of(files_in(inner), is_named_as_sound))
      fail(path_text(path), ": this is a folder of sound files; it is for [discern.sound~]");
  }
}

MonoSound decode_sound(std::istream& file, const Stop& stop) {
  SampleReader reader(file);
  MonoSound sound{{}, static_cast<double>(reader.format().rate)};
  sound.samples.reserve(static_cast<std::size_t>(reader.format().frames));
  if (const std::optional<std::size_t> loudest = mix_channels(reader, sound.samples, stop)) {
    SampleReader again(file);
    take_channel(again, *loudest, sound.samples, stop);
  }
  if (sound.samples.empty()) fail("the file holds no samples");
  if (std::ranges::adjacent_find(sound.samples, std::not_equal_to()) == sound.samples.end())
    fail("the file is silent");
  if (sound.rate <= limits::sound_rate) return sound;
  return {resample(sound.samples, sound.rate, limits::sound_rate, stop), limits::sound_rate};
}

}  // namespace discern
