#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/data/classes.hpp"
#include "core/data/recording.hpp"

namespace discern {

using ExampleId = std::uint32_t;

// How an example came into the lesson.
enum class Origin : std::uint8_t {
  by_hand,
  load_time,  // so the next load-time teaching replaces it
  corrected,  // taught at load time, then given another label by hand
  unknown     // in format 1
};

constexpr bool is_from_load_time(Origin origin) {
  return origin == Origin::load_time || origin == Origin::corrected;
}

struct Tag {
  ExampleId id;
  ExampleId take;  // the ID that the take began with
  ClassKey key;
  Origin origin = Origin::by_hand;
  RecordingPtr recording = {};  // if there is one, the row is its summary

  bool operator==(const Tag&) const = default;
};

// Tagged rows in order of ID, in small immutable chunks that copies share. The chunks hang from
// pages, so a copy costs some dozens of pointers at most, and an edit one chunk more.
class Chunks {
 public:
  struct Chunk {
    std::vector<Tag> tags;
    std::vector<Real> features;
  };

  void append(std::span<const Tag> tags, std::span<const Real> features);

  // Lets `change` alter the tags of the chunk that holds ID `from`, or else the next ID, and drops
  // the rows for which it returns false. Returns the ID after that chunk's, or 0 if there is none.
  ExampleId rewrite(ExampleId from, const std::function<bool(Tag&)>& change);
  // Counts the chunks that no copy shares.
  [[nodiscard]] bool owns_at_most(std::size_t count) const;

  // There must be a row.
  [[nodiscard]] ExampleId first_id() const { return pages_.front()->front()->tags.front().id; }
  [[nodiscard]] std::optional<Tag> find(ExampleId id) const;
  [[nodiscard]] std::optional<Tag> find_last(const std::function<bool(const Tag&)>& accept) const;

  // Calls visit(tag, features) for each row.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& page : pages_) {
      for (const auto& chunk : *page) {
        const std::size_t width = chunk->features.size() / chunk->tags.size();
        for (std::size_t row = 0; row < chunk->tags.size(); ++row) {
          visit(chunk->tags[row], std::span(chunk->features).subspan(row * width, width));
        }
      }
    }
  }

 private:
  using Page = std::vector<std::shared_ptr<const Chunk>>;

  // The page and the chunk in it of the first ID from `id` up.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> locate(ExampleId id) const;

  std::vector<std::shared_ptr<const Page>> pages_;  // no page or chunk is empty
};

}  // namespace discern
