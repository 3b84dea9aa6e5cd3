def doubled(rewards):
    return rewards
