"""How people prove who they are: an email link, company single sign-on, or one click in the demo."""
