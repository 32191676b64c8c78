// Runs every test, lists those that could not run here, and ends with one line of totals.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <iostream>

namespace {

class Totals : public doctest::IReporter {
 public:
  explicit Totals(const doctest::ContextOptions& /*options*/) {}
  Totals(const Totals&) = delete;
  Totals& operator=(const Totals&) = delete;

  // A listener hears of the end before the console does, so the last word is the destructor's.
  ~Totals() override {
    if (!ran_) return;
    std::cout << passed_ << " passed, " << failed_ << " failed, " << skipped_ << " skipped"
              << std::endl;
  }

  void test_run_start() override { ran_ = true; }
  void test_case_end(const doctest::CurrentTestCaseStats& result) override {
    ++(result.testCaseSuccess ? passed_ : failed_);
  }
  // Tests that a filter leaves out come here too, and are not counted.
  void test_case_skipped(const doctest::TestCaseData& test) override {
    if (!test.m_skip) return;
    ++skipped_;
    std::cout << "skipped: " << test.m_name << '\n';
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_end(const doctest::TestRunStats& /*run*/) override {}
  void test_case_start(const doctest::TestCaseData& /*test*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData& /*assertion*/) override {}
  void log_message(const doctest::MessageData& /*message*/) override {}

 private:
  bool ran_ = false;
  int passed_ = 0;
  int failed_ = 0;
  int skipped_ = 0;
};

}  // namespace

REGISTER_LISTENER("totals", 1, Totals);
