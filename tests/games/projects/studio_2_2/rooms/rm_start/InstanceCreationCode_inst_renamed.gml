label += " wall";
