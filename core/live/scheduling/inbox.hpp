#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>
#include <vector>

namespace discern {

// Hands items from any thread to another, without a lock.
template <class Item>
class Inbox {
 public:
  Inbox() = default;
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox() { take_all(); }

  void push(Item item) {
    auto* node = new Node{std::move(item), newest_.load()};
    while (!newest_.compare_exchange_weak(node->next, node)) {
    }
  }

  [[nodiscard]] bool empty() const { return newest_.load() == nullptr; }

  // The oldest first.
  std::vector<Item> take_all() {
    std::vector<Item> items;
    for (Node* next = newest_.exchange(nullptr); next != nullptr;) {
      const std::unique_ptr<Node> node(std::exchange(next, next->next));
      items.push_back(std::move(node->item));
    }
    std::reverse(items.begin(), items.end());
    return items;
  }

 private:
  struct Node {
    Item item;
    Node* next;
  };

  std::atomic<Node*> newest_ = nullptr;
};

}  // namespace discern
