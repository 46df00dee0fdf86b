package dev.lockstep.users;

import java.security.Principal;
import java.security.spec.AlgorithmParameterSpec;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.SupportLevel;
import org.wildfly.security.auth.server.RealmIdentity;
import org.wildfly.security.auth.server.RealmUnavailableException;
import org.wildfly.security.auth.server.SecurityRealm;
import org.wildfly.security.authz.AuthorizationIdentity;
import org.wildfly.security.authz.MapAttributes;
import org.wildfly.security.credential.Credential;
import org.wildfly.security.evidence.Evidence;
import org.wildfly.security.evidence.PasswordGuessEvidence;

/** Accepts a login from memory, and refuses one only after asking the database: it may have changed a moment ago. */
public final class UserRealm implements SecurityRealm {
    private static final Directory DIRECTORY = Directory.start();
    private static final Guesses GUESSES = new Guesses();

    @Override
    public RealmIdentity getRealmIdentity(Principal principal) {
        return new Login(principal);
    }

    @Override
    public SupportLevel getCredentialAcquireSupport(
            Class<? extends Credential> type, @Nullable String algorithm, @Nullable AlgorithmParameterSpec parameters) {
        return SupportLevel.UNSUPPORTED;
    }

    @Override
    public SupportLevel getEvidenceVerifySupport(Class<? extends Evidence> type, @Nullable String algorithm) {
        return type == PasswordGuessEvidence.class ? SupportLevel.SUPPORTED : SupportLevel.UNSUPPORTED;
    }

    private final class Login implements RealmIdentity {
        private final Principal principal;
        private @Nullable User user;

        Login(Principal principal) {
            this.principal = principal;
            user = DIRECTORY.find(principal.getName());
        }

        @Override
        public boolean verifyEvidence(Evidence evidence) throws RealmUnavailableException {
            if (!(evidence instanceof PasswordGuessEvidence guess)) {
                return false;
            }
            String password = new String(guess.getGuess());
            try {
                if (accepts(password)) {
                    return true;
                }
                if (!DIRECTORY.refresh()) {
                    throw new RealmUnavailableException(
                            "The users cannot be read, since the database does not answer.");
                }
                user = DIRECTORY.find(principal.getName());
                return accepts(password);
            } catch (TimeoutException e) {
                throw new RealmUnavailableException("Too many passwords are waiting to be checked.", e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RealmUnavailableException(e);
            }
        }

        private boolean accepts(String password) throws InterruptedException, TimeoutException {
            return user != null && GUESSES.isRight(password, user.passwordHash());
        }

        @Override
        public AuthorizationIdentity getAuthorizationIdentity() {
            var attributes = new MapAttributes();
            if (user != null) {
                attributes.addAll("groups", user.roles());
                attributes.addAll("groups", user.groups());
            }
            return AuthorizationIdentity.basicIdentity(attributes);
        }

        @Override
        public boolean exists() {
            return user != null;
        }

        @Override
        public Principal getRealmIdentityPrincipal() {
            return principal;
        }

        @Override
        public SupportLevel getCredentialAcquireSupport(
                Class<? extends Credential> type,
                @Nullable String algorithm,
                @Nullable AlgorithmParameterSpec parameters) {
            return SupportLevel.UNSUPPORTED;
        }

        @Override
        public <C extends Credential> @Nullable C getCredential(Class<C> type) {
            return null;
        }

        @Override
        public SupportLevel getEvidenceVerifySupport(Class<? extends Evidence> type, @Nullable String algorithm) {
            return UserRealm.this.getEvidenceVerifySupport(type, algorithm);
        }
    }
}
