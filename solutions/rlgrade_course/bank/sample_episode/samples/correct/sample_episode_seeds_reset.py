# Model-written. Expected: correct
from rlgrade_kit import Step


def sample_episode(env, policy, rng, max_steps):
    obs, info = env.reset(seed=int(rng.integers(2**31)))
    trajectory = []
    done = False
    while not done and len(trajectory) < max_steps:
        action = rng.multinomial(1, policy[obs]).argmax()
        new_obs, reward, terminated, truncated, info = env.step(action)
        trajectory.append(Step(state=obs, action=action, reward=float(reward), next_state=new_obs))
        if terminated:
            trajectory[-1] = trajectory[-1]._replace(next_state=None)
        done = terminated or truncated
        obs = new_obs
    return trajectory
