o += snoise2D(FC.xy / r + t);
