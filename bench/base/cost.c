#include "base/cost.h"

#define RELATIVE_SLACK 1e-8
#define MOST_DECIMALS 10

sb_decimal cost_of(const sb_domain *domain, sb_cost units) {
    sb_cost unit = sb_cost_unit(domain);
    return units < 0
               ? NO_COST
               : (sb_decimal){(double)units / (double)unit, unit > 1 ? COST_DECIMALS : SB_EXACT};
}

double cost_slack(sb_decimal cost) {
    return cost.decimals == SB_EXACT ? 0
                                     : pow(10, -cost.decimals) / 2 + cost.value * RELATIVE_SLACK;
}

cost_words cost_text(sb_decimal cost) {
    cost_words words = {"-1"};
    if (cost.value >= 0 && cost.value < 1e19) {
        bool is_exact = cost.decimals == SB_EXACT;
        snprintf(words.text, sizeof words.text, is_exact ? "%.*f" : "%#.*f",
                 is_exact                        ? 0
                 : cost.decimals < MOST_DECIMALS ? cost.decimals
                                                 : MOST_DECIMALS,
                 cost.value);
    }
    return words;
}
