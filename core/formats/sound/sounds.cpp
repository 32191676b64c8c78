#include "core/formats/sound/sounds.hpp"

#include <algorithm>
#include <fstream>

#include "core/formats/cell.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/regression.hpp"
#include "core/formats/sound/sound_table.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

template <class Read>
auto naming_file(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    fail(path_text(path), ": ", error.what());
  }
}

MonoSound read_sound_file(const std::filesystem::path& path, const Stop& stop) {
  std::ifstream file = open_file(path);
  return naming_file(path, [&] { return decode_sound(file, stop); });
}

std::string nothing_heard(const SoundCutting& cutting) {
  return text("no ", cutting.mode == SoundCutting::Mode::hits ? "hit" : "held sound",
              " was heard above the threshold");
}

// Reads the sound files of a folder, and notes what else it holds.
class SoundFolderReader {
 public:
  SoundFolderReader(std::filesystem::path folder, const SoundCutting& cutting, const Stop& stop)
      : folder_(std::move(folder)), cutting_(cutting), stop_(stop), sounds_(cutting, stop) {}

  Document read(const GivenLabel& as) {
    if (as) {
      read_files(folder_, *as);
    } else {
      read_label_folders();
    }
    if (sounds_.empty() && !unheard_.empty())
      fail(path_text(folder_), ": ", nothing_heard(cutting_), " in ", listed(unheard_));
    if (sounds_.empty()) {
      fail(path_text(folder_), ": found no sounds; expected a folder for each label with WAV, ",
           "AIFF or FLAC files, or a folder of such files and 'as LABEL'");
    }
    strays_.insert(strays_.end(), hidden_.begin(), hidden_.end());
    Notes notes;
    if (!strays_.empty()) {
      notes.push_back(text("left out, as no WAV, AIFF or FLAC files",
                           as ? "" : " in a label's folder", ": ", listed(strays_)));
    }
    if (!unheard_.empty())
      notes.push_back(text("left out, as ", nothing_heard(cutting_), ": ", listed(unheard_)));
    return {sounds_.take(), std::move(notes)};
  }

 private:
  void read_label_folders() {
    for (const std::filesystem::path& path : sorted_files_in(folder_)) {
      std::error_code absent;
      if (is_hidden(path) || !std::filesystem::is_directory(path, absent)) {
        leave_out(path);
      } else {
        read_files(path,
                   naming_file(path, [&] { return label_in(path_text(path.filename()), false); }));
      }
    }
  }

  void read_files(const std::filesystem::path& folder, const Label& label) {
    for (const std::filesystem::path& path : sorted_files_in(folder)) {
      stop_.check();
      if (is_hidden(path) || !is_named_as_sound(path)) {
        leave_out(path);
        continue;
      }
      const MonoSound sound = read_sound_file(path, stop_);
      if (!naming_file(path, [&] { return sounds_.add(sound, label); }))
        unheard_.push_back(name_of(path));
    }
  }

  void leave_out(const std::filesystem::path& path) {
    (is_hidden(path) ? hidden_ : strays_).push_back(name_of(path));
  }

  [[nodiscard]] std::string name_of(const std::filesystem::path& path) const {
    return path_text(path.lexically_relative(folder_));
  }

  std::filesystem::path folder_;
  const SoundCutting& cutting_;
  const Stop& stop_;
  SoundTable sounds_;
  std::vector<std::string> strays_;
  std::vector<std::string> hidden_;
  std::vector<std::string> unheard_;
};

// By default, enough to tell its kind.
std::string first_bytes_of(const std::filesystem::path& path, std::size_t most = 256) {
  std::string start(most, '\0');
  start.resize(
      static_cast<std::size_t>(open_file(path).read(start.data(), std::ssize(start)).gcount()));
  return start;
}

Document read_labelled_sound(const FileRequest& request, SoundTable& sounds, const Stop& stop) {
  if (is_sound_file(first_bytes_of(request.labels))) {
    fail(path_text(request.labels),
         ": this is a sound file; name one sound file first, and then its labels");
  }
  const std::string bytes = read_file(request.labels);
  Notes notes;
  const std::vector<TrackLabel> track =
      naming_file(request.labels, [&] { return parse_label_track(bytes, notes); });
  const MonoSound sound = read_sound_file(request.path, stop);
  naming_file(request.labels, [&] {
    sounds.add(sound, track);
    if (sounds.empty()) fail("the sound is silent at each label");
  });
  return {sounds.take(), std::move(notes)};
}

}  // namespace

Document read_sound_document(const FileRequest& request, const SoundCutting& cutting,
                             const Stop& stop) {
  const std::string name = path_text(request.path);
  std::error_code absent;
  if (std::filesystem::is_directory(request.path, absent)) {
    if (!request.labels.empty()) fail(name, ": a label track goes with one file, not a folder");
    return SoundFolderReader(request.path, cutting, stop).read(request.as);
  }
  if (trimmed(without_byte_order_mark(first_bytes_of(request.path))).starts_with('{')) {
    Document document = read_document(request.path, request.labels, request.as);
    if (std::holds_alternative<Lesson>(document.contents)) return document;
    fail(name,
         ": this file holds lists, not sounds; it is for [discern] and the other classifiers");
  }

  if (!is_sound_file(first_bytes_of(request.path))) {
    constexpr std::size_t longest_header = std::size_t{1} << 20U;
    const std::string start = first_bytes_of(request.path, longest_header);
    naming_file(request.path, [&] { refuse_regression_file(start); });
  }

  SoundTable sounds(cutting, stop);
  if (!request.labels.empty()) return read_labelled_sound(request, sounds, stop);
  const MonoSound sound = read_sound_file(request.path, stop);
  naming_file(request.path, [&] {
    if (!request.as)
      fail("a sound file has no labels; add 'as LABEL', or the name of an Audacity label track");
    if (!sounds.add(sound, *request.as)) fail(nothing_heard(cutting));
  });
  return {sounds.take(), {}};
}

}  // namespace discern
