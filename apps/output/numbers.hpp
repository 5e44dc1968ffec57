// Numbers as people read them. One that could not be estimated is "n/a".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pitboss {

// Enough decimals to show two digits of this uncertainty, and at least two.
int decimals_for(double uncertainty);

std::string fixed(double value, int decimals);
// "-$18.73".
std::string dollars(double money, int decimals);
// "$2", "-$1.50": an exact amount, with only the decimals that it needs.
std::string dollars(double money);
// The same, with "+" before a gain.
std::string signed_dollars(double money);
std::string percent(double share, int decimals);
std::string signed_percent(double share, int decimals);

// "2,000,000".
std::string grouped(std::uint64_t count);
// "1 deck", "2,000 decks".
std::string counted(std::uint64_t count, std::string_view noun);
// "41.8 billion".
std::string rough(double count);
// "0.52 s", "3 min 20 s".
std::string duration(double seconds);

}  // namespace pitboss
