#include "core/live/workers.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>

#include "core/live/priority.hpp"

namespace discern::workers {
namespace {

class Pool {
 public:
  // The threads are detached and the pool is never destroyed, so quitting waits for nothing.
  explicit Pool(unsigned threads) {
    for (unsigned i = 0; i < threads; ++i) std::thread([this] { serve(); }).detach();
  }

  void post(std::function<void()> task) {
    auto* node = new Node{std::move(task), inbox_.load()};
    while (!inbox_.compare_exchange_weak(node->next, node)) {
    }
    ++posted_;
    posted_.notify_one();
  }

  [[nodiscard]] int backlog() const { return posted_.load() - taken_.load(); }

 private:
  struct Node {
    std::function<void()> task;
    Node* next;
  };

  // The oldest task, if any. Only workers contend for this lock.
  std::unique_ptr<Node> take() {
    const std::lock_guard lock(mutex_);
    if (queue_ == nullptr) {
      for (Node* node = inbox_.exchange(nullptr); node != nullptr;) {
        queue_ = std::exchange(node, std::exchange(node->next, queue_));
      }
    }
    return std::unique_ptr<Node>(queue_ == nullptr ? nullptr : std::exchange(queue_, queue_->next));
  }

  [[noreturn]] void serve() {
    become_background_thread();
    for (;;) {
      const int seen = posted_.load();
      if (const std::unique_ptr<Node> node = take()) {
        ++taken_;
        node->task();
      } else {
        posted_.wait(seen);
      }
    }
  }

  std::atomic<Node*> inbox_ = nullptr;  // newest first
  std::atomic<int> posted_ = 0;
  std::atomic<int> taken_ = 0;
  std::mutex mutex_;
  Node* queue_ = nullptr;  // oldest first
};

Pool& pool(Lane lane) {
  static Pool& learning = *new Pool(std::clamp(std::thread::hardware_concurrency() / 2, 2U, 4U));
  static Pool& chores = *new Pool(1);
  return lane == Lane::learning ? learning : chores;
}

}  // namespace

void start() { pool(Lane::learning); }

void post(Lane lane, std::function<void()> task) { pool(lane).post(std::move(task)); }

bool chores_lag() { return pool(Lane::chores).backlog() > 256; }

void finish_chores() {
  const auto done = std::make_shared<std::atomic<int>>(0);
  post(Lane::chores, [done] {
    *done = 1;
    done->notify_all();
  });
  done->wait(0);
}

}  // namespace discern::workers
