"""Lets a page say truthfully what becomes of email."""

from django import template

from accounts.services import mail

register = template.Library()
register.simple_tag(mail.has_server, name="has_mail_server")
register.simple_tag(mail.is_failing, name="mail_is_failing")
register.simple_tag(mail.troubled, name="troubled_mail")
