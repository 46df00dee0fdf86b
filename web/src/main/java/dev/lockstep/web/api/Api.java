package dev.lockstep.web.api;

import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.ext.Provider;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every resource and provider that is not the console's. */
@ApplicationPath("/api")
public class Api extends Application {
    public static final String CONSOLE_PACKAGE = "dev.lockstep.web.console.";

    @Override
    public Set<Class<?>> getClasses() {
        return classes(name -> name.startsWith("dev.lockstep.web.") && !name.startsWith(CONSOLE_PACKAGE));
    }

    /** Left to itself, the server would give each of two applications the resources of both. */
    public static Set<Class<?>> classes(Predicate<String> named) {
        return CDI.current().getBeanManager().getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getBeanClass)
                .filter(type -> type.isAnnotationPresent(Path.class) || type.isAnnotationPresent(Provider.class))
                .filter(type -> named.test(type.getName()))
                .collect(Collectors.toSet());
    }
}
