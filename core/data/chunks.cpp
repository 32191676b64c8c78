#include "core/data/chunks.hpp"

#include <algorithm>
#include <utility>

namespace discern {
namespace {

constexpr std::size_t most_rows_per_chunk = 256;
constexpr std::size_t most_numbers_per_chunk = 8192;
constexpr std::size_t chunks_per_page = 64;

template <class T>
std::vector<T> joined(const std::vector<T>& head, std::span<const T> tail) {
  std::vector<T> all;
  all.reserve(head.size() + tail.size());
  all.insert(all.end(), head.begin(), head.end());
  all.insert(all.end(), tail.begin(), tail.end());
  return all;
}

}  // namespace

void Chunks::append(std::span<const Tag> tags, std::span<const Real> features) {
  if (tags.empty()) return;
  const std::size_t width = features.size() / tags.size();
  const std::size_t capacity = std::min(most_rows_per_chunk, most_numbers_per_chunk / width);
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
    page.push_back(std::make_shared<const Chunk>(Chunk{
        joined(head.tags, tags.first(rows)), joined(head.features, features.first(rows * width))}));
    tags = tags.subspan(rows);
    features = features.subspan(rows * width);
  }
  pages_.push_back(std::make_shared<const Page>(std::move(page)));
}

}  // namespace discern
