#include "core/data/chunks.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace discern {
namespace {

constexpr std::size_t most_rows_per_chunk = 256;
constexpr std::size_t most_numbers_per_chunk = 8192;
constexpr std::size_t chunks_per_page = 64;

template <class T>
std::vector<T> joined(const std::vector<T>& head, std::span<const T> tail, std::size_t room) {
  std::vector<T> all;
  all.reserve(room);
  all.insert(all.end(), head.begin(), head.end());
  all.insert(all.end(), tail.begin(), tail.end());
  return all;
}

}  // namespace

void Chunks::append(std::span<const Tag> tags, std::span<const Real> features) {
  if (tags.empty()) return;
  const std::size_t width = features.size() / tags.size();
  const std::size_t capacity =
      std::clamp<std::size_t>(most_numbers_per_chunk / width, 1, most_rows_per_chunk);
  Page page;
  if (!pages_.empty()) {
    page = *pages_.back();
    pages_.pop_back();
  }
  while (!tags.empty()) {
    std::shared_ptr<const Chunk> begun;
    if (!page.empty() && page.back()->tags.size() < capacity) {
      begun = std::move(page.back());
      page.pop_back();
    } else if (page.size() == chunks_per_page) {
      pages_.push_back(std::make_shared<const Page>(std::exchange(page, {})));
    }
    const Chunk none;
    const Chunk& head = begun ? *begun : none;
    const std::size_t rows = std::min(tags.size(), capacity - head.tags.size());
    // Blocks of every size would leave holes of every size, which malloc is slow to search.
    const std::size_t room = std::min(capacity, std::bit_ceil(head.tags.size() + rows));
    page.push_back(std::make_shared<const Chunk>(
        Chunk{joined(head.tags, tags.first(rows), room),
              joined(head.features, features.first(rows * width), room * width)}));
    tags = tags.subspan(rows);
    features = features.subspan(rows * width);
  }
  pages_.push_back(std::make_shared<const Page>(std::move(page)));
}

std::optional<std::pair<std::size_t, std::size_t>> Chunks::locate(ExampleId id) const {
  const auto ends_before = [id](const auto& chunk) { return chunk->tags.back().id < id; };
  const auto page = std::partition_point(
      pages_.begin(), pages_.end(), [&](const auto& each) { return ends_before(each->back()); });
  if (page == pages_.end()) return std::nullopt;
  const Page& chunks = **page;
  return {{page - pages_.begin(),
           std::partition_point(chunks.begin(), chunks.end(), ends_before) - chunks.begin()}};
}

ExampleId Chunks::rewrite(ExampleId from, const std::function<bool(Tag&)>& change) {
  const auto place = locate(from);
  if (!place) return 0;
  Page page = *pages_[place->first];
  const std::shared_ptr<const Chunk> old = page[place->second];
  const std::size_t width = old->features.size() / old->tags.size();
  auto edited = std::make_shared<Chunk>();
  edited->tags.reserve(old->tags.capacity());
  edited->features.reserve(old->features.capacity());
  for (std::size_t row = 0; row < old->tags.size(); ++row) {
    if (Tag tag = old->tags[row]; change(tag)) {
      edited->tags.push_back(tag);
      const std::span<const Real> features = std::span(old->features).subspan(row * width, width);
      edited->features.insert(edited->features.end(), features.begin(), features.end());
    }
  }
  if (edited->tags != old->tags) {
    page[place->second] = edited->tags.empty() ? nullptr : std::move(edited);
    std::erase(page, nullptr);
    pages_[place->first] = page.empty() ? nullptr : std::make_shared<const Page>(std::move(page));
    std::erase(pages_, nullptr);
  }
  return old->tags.back().id + 1;
}

bool Chunks::owns_at_most(std::size_t count) const {
  std::size_t owned = 0;
  for (const std::shared_ptr<const Page>& page : pages_) {
    if (page.use_count() > 1) continue;
    owned += std::ranges::count_if(*page, [](const auto& chunk) { return chunk.use_count() == 1; });
    if (owned > count) return false;
  }
  return true;
}

std::optional<Tag> Chunks::find(ExampleId id) const {
  const auto place = locate(id);
  if (!place) return std::nullopt;
  const std::vector<Tag>& tags = (*pages_[place->first])[place->second]->tags;
  const Tag& tag = *std::partition_point(tags.begin(), tags.end(),
                                         [id](const Tag& each) { return each.id < id; });
  return tag.id == id ? std::optional(tag) : std::nullopt;
}

std::optional<Tag> Chunks::find_last(const std::function<bool(const Tag&)>& accept) const {
  for (auto page = pages_.rbegin(); page != pages_.rend(); ++page) {
    for (auto chunk = (*page)->rbegin(); chunk != (*page)->rend(); ++chunk) {
      const auto found = std::find_if((*chunk)->tags.rbegin(), (*chunk)->tags.rend(), accept);
      if (found != (*chunk)->tags.rend()) return *found;
    }
  }
  return std::nullopt;
}

}  // namespace discern
