"""Accounts, and what contributors and editors may do."""

from hangtime.settings.environment import amount, flag

PEOPLE_APPS = ["allauth", "allauth.account", "allauth.mfa"]
PEOPLE_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.close_direction_controls",
    "measurements.workbench.middleware.DeletedRunMiddleware",
]

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "runs"
SIGNUP_OPEN = flag("HANGTIME_SIGNUP_OPEN", True)
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.BylineForm"
ACCOUNT_FORMS = {
    "add_email": "accounts.recovery_forms.ChangeAddressForm",
    "change_password": "accounts.recovery_forms.NewPasswordForm",
    "reset_password": "accounts.recovery_forms.AskForResetForm",
    "reset_password_from_key": "accounts.recovery_forms.ResetForm",
}
# A site on a laptop has no mail server, and others' may fail, so signing in never waits for an email.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_PREVENT_ENUMERATION = "strict"  # lets an address be signed up with until someone has confirmed it
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Hangtime] "
ACCOUNT_CHANGE_EMAIL = True
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Hangtime"
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be half a minute out

# With less, a frame could be dropped before the viewer that asked for it had read it.
FRAME_CACHE_BYTES = int(max(amount("HANGTIME_FRAME_CACHE_GB", 2), 0.1) * 10**9)
