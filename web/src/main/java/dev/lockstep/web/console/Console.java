package dev.lockstep.web.console;

import dev.lockstep.web.api.Api;
import dev.lockstep.web.api.SameSiteOnly;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Set;

/** Every resource and provider in this package and beneath it. Each resource names its roles. */
@ApplicationPath("/console")
public class Console extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Api.classes(name -> name.startsWith(Api.CONSOLE_PACKAGE) || name.equals(SameSiteOnly.class.getName()));
    }
}
