// A document's parts as HTML.
#pragma once

#include <string>
#include <string_view>

#include "apps/report/document.hpp"

namespace pitboss {

std::string escaped(std::string_view text);

std::string markup(const Document::Rows& rows);
// Marks the cells where `basic` plays otherwise.
std::string markup(const Document::Grid& grid, const Chart& basic);

}  // namespace pitboss
