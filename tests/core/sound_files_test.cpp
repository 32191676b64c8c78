// Sound files, folders of them and label tracks, and the picture of sounds.
#include <doctest/doctest.h>

#include <numbers>
#include <random>
#include <sstream>

#include "core/formats/files/file.hpp"
#include "core/formats/movements/movements.hpp"
#include "core/formats/sound/label_track.hpp"
#include "core/formats/sound/sound_file.hpp"
#include "core/formats/sound/sounds.hpp"
#include "core/plot/map.hpp"
#include "core/signal/sound/sound_set.hpp"
#include "tests/common/scratch_folder.hpp"
#include "tests/common/wav_file.hpp"

namespace discern::testing {
namespace {

using Samples = std::vector<float>;

Samples tone_of(double hertz, double rate, double seconds, double amplitude = 0.5) {
  Samples tone(static_cast<std::size_t>(std::lround(seconds * rate)));
  for (std::size_t i = 0; i < tone.size(); ++i) {
    const double turns = hertz * static_cast<double>(i) / rate;
    tone[i] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * turns));
  }
  return tone;
}

// At 44.1 kHz, a short ping at each of these times, and silence between.
Samples pings_at(const std::vector<double>& times, double seconds, double amplitude = 0.5) {
  Samples sound(static_cast<std::size_t>(seconds * 44100));
  const Samples ping = tone_of(1000, 44100, 0.15, amplitude);
  for (const double time : times) {
    for (std::size_t i = 0; i < ping.size(); ++i) {
      sound.at(static_cast<std::size_t>(time * 44100) + i) +=
          ping[i] * std::exp(-static_cast<float>(i) / 600);
    }
  }
  return sound;
}

std::string ping_file() { return wav_file({pings_at({0}, 0.2)}); }

MonoSound decoded_sound(const std::string& bytes) {
  std::istringstream file(bytes);
  return decode_sound(file, Stop());
}

void check_same_samples(const Samples& got, const Samples& wanted, double tolerance) {
  REQUIRE(got.size() == wanted.size());
  float widest = 0;
  for (std::size_t i = 0; i < got.size(); ++i)
    widest = std::max(widest, std::abs(got[i] - wanted[i]));
  CHECK(widest <= tolerance);
}

template <class Read>
std::string refusal_of(Read read) {
  try {
    read();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string decoding_refusal(const std::string& bytes) {
  return refusal_of([&] { decoded_sound(bytes); });
}

std::string sound_fixture(const char* name) {
  return read_file(path_of(text(DISCERN_SOURCE_DIR "/tests/fixtures/sound/", name)));
}

// As "line: start-end label | ...", or the error.
std::string track_listing(std::string_view bytes) {
  std::string listing;
  Notes notes;
  const std::string refusal = refusal_of([&] {
    for (const TrackLabel& each : parse_label_track(bytes, notes)) {
      append_text(listing, listing.empty() ? "" : " | ", each.line, ": ", each.start_seconds, '-',
                  each.end_seconds, ' ', to_text(each.label));
    }
  });
  for (const std::string& note : notes) append_text(listing, " (", note, ')');
  return listing.empty() ? refusal : listing;
}

struct SoundFiles {
  void put(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(path_of(folder.path_of(name)).parent_path());
    folder.write(name, bytes);
  }

  [[nodiscard]] FileRequest request(const std::string& name, const std::string& labels = "",
                                    const GivenLabel& as = {}) const {
    return {path_of(folder.path_of(name)), path_of(labels.empty() ? "" : folder.path_of(labels)),
            as};
  }

  [[nodiscard]] Table table(const FileRequest& files) const {
    return read_sound_document(files, cutting, Stop()).into_table();
  }

  // The labels and then the notes, or the error, without the scratch folder's name.
  [[nodiscard]] std::string listing(const FileRequest& files) const {
    std::string words;
    try {
      Document document = read_sound_document(files, cutting, Stop());
      const Notes notes = document.notes;
      const Table read = std::move(document).into_table();
      for (std::size_t row = 0; row < read.size(); ++row)
        append_text(words, row > 0 ? "," : "", to_text(read.label(row)));
      for (const std::string& note : notes) append_text(words, " (", note, ')');
    } catch (const Error& error) {
      words = std::string(error.what()).substr(folder.path().size() + 1);
    }
    std::ranges::replace(words, '\\', '/');
    return words;
  }

  ScratchFolder folder;
  SoundCutting cutting;
};

// When a recording first gets loud, after the place where its onset should be.
double attack_delay_ms(const Recording& recording) {
  const Samples& samples = recording.frames.values;
  const auto loud = std::ranges::find_if(samples, [](float each) { return std::abs(each) > 0.1F; });
  return 1000 * static_cast<double>(loud - samples.begin()) / recording.rate - sound_lead_ms;
}

}  // namespace

TEST_CASE("a WAV file gives its samples at each depth and rate, whatever chunks surround them") {
  for (const WavFormat format : {WavFormat{8000, 8},
                                 {22051, 16},
                                 {44100, 24, false, true},
                                 {48000, 32},
                                 {37800, 32, true, true},
                                 {44100, 64, true}}) {
    INFO(format.bits, " bits at ", format.rate);
    const Samples tone = tone_of(440, format.rate, 0.5);
    for (const std::size_t channels : {1, 2, 5}) {
      const MonoSound sound = decoded_sound(wav_file(std::vector(channels, tone), format));
      CHECK(sound.rate == format.rate);
      check_same_samples(sound.samples, tone, std::ldexp(1, -static_cast<int>(format.bits)));
    }
  }
}

TEST_CASE("AIFF, FLAC and WAV files that SoX or Pd wrote give the tone that was asked for") {
  for (const auto& [name, tolerance] : {std::pair{"tone-8.aiff", 0.005},
                                        {"tone-16.aiff", 1e-4},
                                        {"tone-24-stereo.aiff", 1e-6},
                                        {"tone-32.aifc", 1e-6},
                                        {"tone-16.flac", 1e-4},
                                        {"tone-24-stereo.flac", 1e-6},
                                        {"tone-8.wav", 0.005},
                                        {"tone-24-extensible.wav", 1e-6},
                                        {"tone-float.wav", 1e-6},
                                        {"tone-float-pd.aif", 1e-6},
                                        {"tone-ulaw.wav", 0.02}}) {
    const std::string file = name;
    INFO(file);
    const std::string bytes = sound_fixture(name);
    CHECK(is_sound_file(bytes));
    // Some editors put their tags after the sound.
    for (const std::string& tags : {std::string(), std::string("ID3 \0\0\0\2hi", 10)})
      check_same_samples(decoded_sound(bytes + tags).samples, tone_of(500, 8000, 0.025), tolerance);
  }
}

TEST_CASE("a file that was written to a pipe, with no true length, is read to its end") {
  const Samples tone = tone_of(440, 44100, 0.5);
  for (const std::string_view size : {std::string_view("\0\xF0\xFF\x7F", 4), {"\xFF\xFF\xFF\xFF"}})
    check_same_samples(decoded_sound(wav_file({tone}).replace(40, 4, size)).samples, tone, 1e-4);
}

TEST_CASE("channels are mixed, unless they are out of phase: then the loudest is taken") {
  const Samples tone = tone_of(440, 44100, 0.5);
  const Samples silence(tone.size());
  check_same_samples(decoded_sound(wav_file({silence, tone})).samples,
                     tone_of(440, 44100, 0.5, 0.25), 1e-4);
  for (const double other : {-0.5, -0.3}) {
    check_same_samples(decoded_sound(wav_file({tone, tone_of(440, 44100, 0.5, other)})).samples,
                       tone, 1e-4);
  }
}

TEST_CASE("sound at a rate above 48 kHz is kept at 48") {
  MonoSound sound = decoded_sound(wav_file({tone_of(440, 192000, 0.1)}, {192000, 24}));
  CHECK(sound.rate == 48000);
  check_same_samples(sound.samples, tone_of(440, 48000, 0.1), 0.01);
}

TEST_CASE("a sound file that is cut off anywhere is refused as such") {
  for (const char* name : {"tone-8.wav", "tone-16.aiff", "tone-16.flac"}) {
    const std::string bytes = sound_fixture(name);
    for (std::size_t size = 12; size < bytes.size(); ++size) {
      const std::string refusal = decoding_refusal(bytes.substr(0, size));
      INFO(std::string(name), " at ", size, ": ", refusal);
      CHECK(refusal.starts_with("the file is cut off"));
    }
  }
}

TEST_CASE("an empty, silent, foreign or NaN-ridden sound file is refused by name") {
  CHECK(decoding_refusal("") == "the file is empty");
  CHECK(decoding_refusal(wav_file({{}})) == "the file holds no samples");
  CHECK(decoding_refusal(wav_file({Samples(1000)}, {.bits = 8})) == "the file is silent");
  CHECK(decoding_refusal("OggS and then much more").starts_with("this is not a WAV, AIFF or FLAC"));
  CHECK(decoding_refusal(wav_file({{0, 0.5}}, {100})).starts_with("the sample rate is 100 Hz"));
  std::string deep_flac = sound_fixture("tone-16.flac");
  deep_flac[20] |= 1;  // 32 bits
  CHECK(decoding_refusal(deep_flac).ends_with("unusual encoding; export it again as plain WAV"));
  Samples tone = tone_of(440, 44100, 1);
  tone[22050] = NAN;
  CHECK(decoding_refusal(wav_file({tone, tone}, {44100, 32, true}))
            .starts_with("the sample at 0.5 s is nan"));
}

TEST_CASE("a sound file past 30 minutes is refused by its header") {
  std::string flac = sound_fixture("tone-16.flac");
  flac[22] = 1;  // the count of frames, which is now over 2^24: 35 minutes at 8 kHz
  CHECK(decoding_refusal(flac) == "the sound is too long; the limit is 30 minutes");
}

TEST_CASE("a label track is read as Audacity writes it, in any locale and on any system") {
  const char* const wanted = "1: 0.5-0.5 kick | 2: 1.25-2 open hi hat";
  CHECK(track_listing("0.500000\t0.500000\tkick\n1.250000\t2.000000\topen hi hat\n") == wanted);
  CHECK(track_listing("\xEF\xBB\xBF"
                      "0,500000\t0,500000\tkick\r\n1,250000\t2,000000\topen hi hat\r\n") == wanted);
  CHECK(track_listing("0.5\tkick\r1.25 2 open hi hat") == wanted);
  CHECK(track_listing("1\t808 kick\n2\t3\t909 kick") == "1: 1-1 808 kick | 2: 2-3 909 kick");
  CHECK(track_listing("3\t4\t7\r\n\\\t100.0\t2000.0\r\n\r\n1\t1\ta, b\r\n2\t2\t\r\n") ==
        "4: 1-1 a, b | 1: 3-4 7 (left out 1 label with no name)");
}

TEST_CASE("a label track that will not do is refused with its line") {
  CHECK(track_listing("") == "found no labels");
  CHECK(track_listing("1\t1\t\n").starts_with("the labels have no names"));
  CHECK(
      track_listing("1\t1\ta\n0:02\t0:03\tb\n").starts_with("line 2: expected a time in seconds"));
  CHECK(track_listing("2\t1\ta\n") == "line 1: the label ends at 1 s, before its start at 2");
  CHECK(track_listing("1\t2s\ta\n").starts_with("line 1: expected a start and an end"));
  CHECK(track_listing("1\t1\tcaj\xF3n\n").find("UTF-8") != std::string::npos);
}

TEST_CASE_FIXTURE(SoundFiles, "a folder for each label is read, and one note names its strays") {
  put("kit/kick/1.WAV", ping_file());
  put("kit/kick/three.wav", wav_file({pings_at({0.1, 0.5, 0.9}, 1.2)}));
  put("kit/hi hat/a.wav", ping_file());
  for (const char* stray : {".DS_Store", "kick/._1.wav", "kick/b.mp3", "readme.txt"})
    put(text("kit/", stray), "not sound");
  CHECK(listing(request("kit")) ==
        "hi hat,kick,kick,kick,kick (left out, as no WAV, AIFF or FLAC files in a label's folder: "
        "kick/b.mp3, readme.txt, .DS_Store, kick/._1.wav)");
  CHECK(listing(request("kit/hi hat", "", "hat")) == "hat");
  CHECK(listing(request("kit/kick/three.wav", "", Real{3})) == "3,3,3");
  CHECK(listing(request("kit/hi hat")).starts_with("kit/hi hat: found no sounds; expected a"));
  CHECK(listing(request("kit/kick/1.WAV")).starts_with("kit/kick/1.WAV: a sound file has no lab"));
}

TEST_CASE_FIXTURE(SoundFiles, "in a folder, a faint file is noted and a damaged one is named") {
  put("kit/a/faint.wav", wav_file({pings_at({0.1}, 0.5, 1e-4)}, {.bits = 24}));
  CHECK(listing(request("kit")) == "kit: no hit was heard above the threshold in a/faint.wav");
  put("kit/a/loud.wav", ping_file());
  CHECK(listing(request("kit")) ==
        "a (left out, as no hit was heard above the threshold: a/faint.wav)");
  put("kit/b/short.wav", ping_file().substr(0, 1000));
  CHECK(listing(request("kit")).starts_with("kit/b/short.wav: the file is cut off"));
}

TEST_CASE_FIXTURE(SoundFiles, "sound to ignore is kept whole, up to a lesson's 30 minutes") {
  const std::string minute = wav_file({tone_of(440, 4000, 60)}, {4000, 8});
  put("kit/ignore/0.wav", minute);
  const Table read = table(request("kit"));
  double total_ms = 0;
  for (std::size_t row = 0; row < read.size(); ++row)
    total_ms += read.input(row).recording->duration_ms();
  CHECK(total_ms == 60'000);
  for (int file = 10; file < 45; ++file) put(text("kit/ignore/", file, ".wav"), minute);
  CHECK(listing(request("kit")) ==
        "kit/ignore/39.wav: too much is recorded; the limit is 30 minutes in a lesson");
}

TEST_CASE_FIXTURE(SoundFiles, "labels that are a little off their hits still begin with them") {
  put("take.wav", wav_file({pings_at({0.2, 0.6, 1.0, 1.4, 1.8, 2.2, 2.6}, 3)}));
  // Two points; a region of three hits that touches the next; a tight region; an unlabelled hit.
  put("take.txt", "0.18\t0.18\ta\n0.615\t0.615\tb\n0.8\t2.21\tc\n2.59\t2.6\td\n");
  CHECK(listing(request("take.wav", "take.txt")) == "a,b,c,c,c,d");
  const Table read = table(request("take.wav", "take.txt"));
  for (std::size_t row = 0; row < read.size(); ++row) {
    INFO(row);
    const RecordingPtr hit = read.input(row).recording;
    CHECK(std::abs(attack_delay_ms(*hit)) < 3);
    CHECK(hit->duration_ms() >= sound_lead_ms + 99);
    CHECK(hit->duration_ms() <= sound_lead_ms + 403);
  }
}

TEST_CASE_FIXTURE(SoundFiles, "a labelled hit is kept without its file's DC offset") {
  Samples sound = pings_at({0.5}, 2);
  for (float& sample : sound) sample += 0.25F;
  put("take.wav", wav_file({sound}));
  put("take.txt", "0.5\t0.5\ta\n");
  const RecordingPtr hit = table(request("take.wav", "take.txt")).input(0).recording;
  CHECK(std::abs(hit->frames.values.front()) < 0.001);
  CHECK(std::abs(attack_delay_ms(*hit)) < 3);
}

TEST_CASE_FIXTURE(SoundFiles, "in mode held, a region or a point gives the note that it marks") {
  cutting.mode = SoundCutting::Mode::held;
  put("take.wav", wav_file({tone_of(440, 44100, 2)}));
  put("take.txt", "0.2\t0.7\taah\n1.2\t1.2\tooh\n");
  CHECK(listing(request("take.wav", "take.txt")) == "aah,ooh");
  const Table read = table(request("take.wav", "take.txt"));
  CHECK(std::abs(read.input(0).recording->duration_ms() - sound_lead_ms - 500) < 30);
  CHECK(std::abs(read.input(1).recording->duration_ms() - sound_lead_ms - 800) < 30);
}

TEST_CASE_FIXTURE(SoundFiles, "a label track that does not fit its sound is refused") {
  put("take.wav", wav_file({pings_at({0.1}, 2)}));
  put("late.txt", "0.1\t0.1\ta\n9\t9\tb\n");
  put("silent.txt", "0.1\t0.1\ta\n1\t1.5\tb\n");
  CHECK(listing(request("take.wav", "late.txt")) ==
        "late.txt: line 2: the label at 9 s is outside the sound, which lasts 2 s");
  CHECK(listing(request("take.wav", "silent.txt")) ==
        "silent.txt: line 2: the sound is silent at 1 s");
  CHECK(
      listing(request("late.txt", "take.wav")).starts_with("take.wav: this is a sound file; name"));
  CHECK(listing(request("take.wav", "none.txt")) == "none.txt: no such file");
}

TEST_CASE_FIXTURE(SoundFiles, "reading sounds can be stopped") {
  put("kit/a/1.wav", ping_file());
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(read_sound_document(request("kit"), cutting, stop), Stopped);
  CHECK_THROWS_AS(cut_sound(pings_at({0}, 1), 44100, cutting, stop), Stopped);
  CHECK_THROWS_AS(read_sound_document(request("kit/a/1.wav", "", "a"), cutting, stop), Stopped);
}

TEST_CASE_FIXTURE(SoundFiles, "a lesson of sounds comes back from JSON, and is refused as CSV") {
  put("kit/a/1.wav", ping_file());
  Lesson lesson{"sound~"};
  lesson.examples.append(table(request("kit")));
  write_document(request("kit.json").path, lesson);
  CHECK(table(request("kit.json")) == table(request("kit")));
  CHECK(refusal_of([&] {
          write_document(request("kit.csv").path, lesson);
        }).find("kit.csv: CSV cannot hold sounds; end the name in .json") != std::string::npos);
  CHECK_FALSE(exists(request("kit.csv").path));
}

TEST_CASE_FIXTURE(SoundFiles, "the readers of lists and movements send sound to discern.sound~") {
  put("kit/a/1.wav", ping_file());
  put("labels.txt", "0\t0\ta\n");
  for (const FileRequest& files : {request("kit"), request("kit/a", "", "a"),
                                   request("kit/a/1.wav"), request("kit/a/1.wav", "labels.txt")}) {
    INFO(path_text(files.path));
    CHECK(refusal_of([&] {
            read_document(files.path, files.labels, files.as);
          }).ends_with("is for [discern.sound~]"));
    CHECK(refusal_of([&] { read_movement_document(files); }).ends_with("is for [discern.sound~]"));
  }
}

TEST_CASE("a map of sounds has brighter ones to the right and noisier ones above, at any rate") {
  std::mt19937 random(1);
  Samples noise(8000);
  for (float& sample : noise) sample = std::uniform_real_distribution(-0.5F, 0.5F)(random);
  Dataset lesson;
  lesson.add("low", seal(sound_recording(tone_of(200, 44100, 0.2), 44100)));
  lesson.add("low", seal(sound_recording(tone_of(200, 96000, 0.2), 96000)));
  lesson.add("high", seal(sound_recording(tone_of(5000, 44100, 0.2), 44100)));
  lesson.add("noise", seal(sound_recording(noise, 44100)));
  lesson.add(ignore_label, seal(sound_recording(noise, 44100)));
  const std::vector<Map::Mark> marks = make_map(lesson, nullptr, {}, {}, Stop()).examples;
  REQUIRE(marks.size() == 4);
  CHECK(std::hypot(marks[0].x - marks[1].x, marks[0].y - marks[1].y) < 0.02);
  CHECK(marks[2].x > marks[0].x + 0.5);
  CHECK(marks[3].y > std::max(marks[0].y, marks[2].y) + 0.5);
  for (const Map::Mark& mark : marks) CHECK(std::abs(mark.x - 0.5) < 0.5);
}

}  // namespace discern::testing
