# cloudflared reads this in place of the user's own settings, whose rules would decide where the tunnel leads.
no-autoupdate: true
