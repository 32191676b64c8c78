#pragma once

#include "core/methods/compressed/compression.hpp"
#include "core/methods/model.hpp"
#include "core/simd/buffer.hpp"

namespace discern {

// Another model, which has learnt compressed features.
class CompressedModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "compressed";

  CompressedModel(Compression compression, ModelPtr inner)
      : compression_(std::move(compression)), inner_(std::move(inner)) {}

  [[nodiscard]] std::size_t width() const override { return compression_.slopes.size(); }
  [[nodiscard]] std::size_t class_count() const override { return inner_->class_count(); }
  [[nodiscard]] std::size_t function_count() const override { return inner_->function_count(); }
  [[nodiscard]] std::size_t scratch_size() const override {
    return simd::room_for(width()) + inner_->scratch_size();
  }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override {
    compression_.apply(query.x, query.scratch);
    return inner_->decide({query.scratch, query.evidence, query.scratch + simd::room_for(width()),
                           query.sharpness, query.strict});
  }
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  Compression compression_;
  ModelPtr inner_;
};

}  // namespace discern
