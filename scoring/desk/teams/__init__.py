"""The pages for registration: teams, lone players, public sign-up, check-in and late changes."""
