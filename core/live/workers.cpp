#include "core/live/workers.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/live/priority.hpp"
#include "core/live/unloading.hpp"

namespace discern::workers {
namespace {

class Pool {
 public:
  // Starts those that are not yet running.
  void start(unsigned threads) {
    while (threads_.size() < threads) threads_.emplace_back([this] { serve(); });
  }

  // Returns when the tasks are done and the threads are gone.
  void close() {
    closed_ = true;
    ++posted_;
    posted_.notify_all();
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  }

  void post(std::function<void()> task) {
    auto* node = new Node{std::move(task), inbox_.load()};
    while (!inbox_.compare_exchange_weak(node->next, node)) {
    }
    ++posted_;
    posted_.notify_one();
    if (closed_) run_tasks();
  }

  [[nodiscard]] int backlog() const { return posted_.load() - taken_.load(); }

 private:
  struct Node {
    std::function<void()> task;
    Node* next;
  };

  // The oldest task, if any. Until the pool closes, only workers contend for this lock.
  std::unique_ptr<Node> take() {
    const std::lock_guard lock(mutex_);
    if (queue_ == nullptr) {
      for (Node* node = inbox_.exchange(nullptr); node != nullptr;) {
        queue_ = std::exchange(node, std::exchange(node->next, queue_));
      }
    }
    return std::unique_ptr<Node>(queue_ == nullptr ? nullptr : std::exchange(queue_, queue_->next));
  }

  void run_tasks() {
    while (const std::unique_ptr<Node> node = take()) {
      ++taken_;
      node->task();
    }
  }

  void serve() {
    become_background_thread();
    for (;;) {
      // Both are read first, so that a task that comes during the round is not missed.
      const int seen = posted_.load();
      const bool last_round = closed_;
      run_tasks();
      if (last_round) return;
      posted_.wait(seen);
    }
  }

  std::vector<std::thread> threads_;
  std::atomic<bool> closed_ = false;
  std::atomic<Node*> inbox_ = nullptr;  // newest first
  std::atomic<int> posted_ = 0;
  std::atomic<int> taken_ = 0;
  std::mutex mutex_;
  Node* queue_ = nullptr;  // oldest first
};

struct Workers {
  Pool learning;
  Pool chores;
  Stop closing;
};

// Never destroyed, since the host's own static destructors may still post work. It is not on the
// heap, so that unloading leaks nothing.
Workers& workers() {
  alignas(Workers) static std::array<std::byte, sizeof(Workers)> storage;
  static Workers& all = *new (storage.data()) Workers;
  return all;
}

void close_workers() {
  workers().closing.request();
  workers().learning.close();
  workers().chores.close();
}

Pool& pool(Lane lane) {
  static Workers& started = []() -> Workers& {
    call_before_unloading(close_workers);
    workers().learning.start(std::clamp(std::thread::hardware_concurrency() / 2, 2U, 4U));
    workers().chores.start(1);
    return workers();
  }();
  return lane == Lane::learning ? started.learning : started.chores;
}

}  // namespace

void start() { pool(Lane::learning); }

void post(Lane lane, std::function<void()> task) { pool(lane).post(std::move(task)); }

const Stop* closing_stop(Lane lane) {
  return lane == Lane::learning ? &workers().closing : nullptr;
}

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
