package floor

var selfProtectRules = []Rule{}
