"""Line lists and rates of SSI."""
